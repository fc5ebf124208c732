"""Loading a model and parsing with it."""

from graphparse.parsing.loading import load
from graphparse.parsing.parser import Parser

__all__ = ["Parser", "load"]
