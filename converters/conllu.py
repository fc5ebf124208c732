"""CoNLL-U: basic trees and enhanced graphs, with empty nodes and multiword tokens."""

from graphparse.converters.conllu_reader import read
from graphparse.converters.conllu_writer import write

__all__ = ["read", "write"]
