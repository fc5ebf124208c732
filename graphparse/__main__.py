"""`python -m graphparse`."""

from graphparse.cli import main

main()
