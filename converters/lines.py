"""Plain text with one sentence a line."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from graphparse.converters.source import Source
from graphparse.graph import Graph


def read(source: Source) -> Iterator[Graph]:
    """A graph without tokens for every line, blank ones too."""
    for _, line in source.lines():
        yield Graph(text=line)


def write(graphs: Iterable[Graph], stream: TextIO) -> None:
    """The text of each graph on exactly one line."""
    for graph in graphs:
        stream.write(" ".join(graph.text.splitlines()) + "\n")
