"""Where a sentence stands in the document that it was taken from."""

from bisect import bisect_right
from typing import NamedTuple

from graphparse.errors import GraphparseError
from graphparse.graph import Graph, Span

ORIGIN = "origin"
"""The key of a sentence's `Origin` in `Graph.extra`."""
OPENS_PARAGRAPH = "opens_paragraph"
"""A key that the first sentence of a paragraph has in `Graph.extra`."""


class Origin(NamedTuple):
    """Each stretch of a text begins at one of `positions`, and at its `offsets` in the document."""

    positions: list[int]
    offsets: list[int]

    def offset(self, position: int) -> int:
        """The place in the document of the character at `position`."""
        stretch = bisect_right(self.positions, position) - 1
        return self.offsets[stretch] + position - self.positions[stretch]

    def part(self, start: int, end: int) -> "Origin":
        """The origin of `text[start:end]`."""
        first, last = bisect_right(self.positions, start), bisect_right(self.positions, end)
        return Origin(
            [0, *[position - start for position in self.positions[first:last]]],
            [self.offset(start), *self.offsets[first:last]],
        )


def document_span(sentence: Graph, start: int = 0, end: int | None = None) -> Span:
    """Where `sentence.text[start:end]`, by default all of it, stands in its document.

    >>> from graphparse.tokenization import Tokenizer
    >>> _, second = Tokenizer().split("It rained.  We left.")
    >>> document_span(second), document_span(second, 3, 7)
    ((12, 20), (15, 19))
    """
    origin: Origin | None = sentence.extra.get(ORIGIN)
    if origin is None:
        raise GraphparseError(f"{sentence!r} was not split from a document")
    end = len(sentence.text) if end is None else end
    first = origin.offset(start)
    return first, origin.offset(end - 1) + 1 if end > start else first
