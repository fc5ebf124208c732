"""Loading a model and parsing with it."""

from graphparse.parsing.parser import Parser, load

__all__ = ["Parser", "load"]
