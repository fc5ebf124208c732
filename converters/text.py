"""Running text, with blank lines between paragraphs."""

import itertools
from collections.abc import Iterable, Iterator
from typing import TextIO

from graphparse.converters.source import Source
from graphparse.graph import Graph


def read(source: Source) -> Iterator[Graph]:
    """A graph without tokens for each paragraph. Splitting sentences is left to the parser."""
    lines = (line for _, line in source.lines())
    for filled, paragraph in itertools.groupby(lines, key=lambda line: bool(line.strip())):
        if filled:
            yield Graph(text="\n".join(paragraph))


def write(graphs: Iterable[Graph], stream: TextIO) -> None:
    """The text of each graph as a paragraph."""
    for number, graph in enumerate(graphs):
        stream.write("\n" * bool(number) + graph.text + "\n")
