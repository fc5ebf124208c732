"""What a document's lines show: paragraphs, headings and list items, or mere wrapping."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from graphparse.tokenization.origins import Origin

_ITEM = re.compile(r"(?:[-*+•◦‣▪●·–]|\(?(?:\d{1,3}|[a-z])\)|\d{1,3}\.)\s")
_ALONE = re.compile(r"#{1,6}\s|[-=*_~]{3,}$")  # A Markdown heading, or a ruled line.
_UNFINISHED = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the"}
_UNFINISHED |= {"that", "to", "with"}
_OPENING = re.compile(r"(?:Th(?:e|is|ese|ere|ey)|It|In|[HW]e|She|You|Our) [a-z]")
_WIDEST_WRAP = 80
_FULL, _FULL_AT_TOP = 0.75, 0.9
"""The least share of the width that a wrapped line would fill, with the next word added. The top
line, where headings stand, gets less benefit of the doubt."""


class Block(NamedTuple):
    """Lines that sentences may run across, joined by spaces."""

    text: str
    origin: Origin
    opens_paragraph: bool


def blocks(document: str) -> Iterator[Block]:
    """The document, cut at blank lines and at the line breaks that are not wrapping."""
    for lines, offsets in _paragraphs(document):
        for first, last in pairwise([0, *_breaks(lines), len(lines)]):
            positions = accumulate((len(line) + 1 for line in lines[first : last - 1]), initial=0)
            origin = Origin(list(positions), offsets[first:last])
            yield Block(" ".join(lines[first:last]), origin, first == 0)


def _paragraphs(document: str) -> Iterator[tuple[list[str], list[int]]]:
    """The stripped lines of each paragraph, and the offset of each."""
    lines: list[str] = []
    offsets: list[int] = []
    offset = 0
    for line in [*document.splitlines(keepends=True), ""]:
        # Files that were joined have a byte-order mark at the start of later lines too.
        if text := line.removeprefix("\ufeff").strip():
            lines.append(text)
            offsets.append(offset + line.index(text))
        if lines and (not text or line[-1] == "\u2029"):
            yield lines, offsets
            lines, offsets = [], []
        offset += len(line)


def _breaks(lines: list[str]) -> Iterator[int]:
    """The numbers of the lines that do not continue the one before."""
    width = min(max(map(len, lines)), _WIDEST_WRAP)
    items = [bool(_ITEM.match(line)) for line in lines]
    is_list = sum(items) > 1  # Wrapping, too, can bring one dash or number to the margin.
    for number, (line, following) in enumerate(pairwise(lines), 1):
        filled = (len(line) + 1 + len(following.split(maxsplit=1)[0])) / width
        is_short = filled < (_FULL_AT_TOP if number == 1 else _FULL)
        if _ALONE.match(line) or _ALONE.match(following):
            ends = True
        elif items[number]:
            ends = is_list or is_short or line[-1] == ":"
        elif line[-1] == "." or line.rsplit(maxsplit=1)[-1] in _UNFINISHED:
            ends = False  # A full stop is left to the tokeniser, which knows abbreviations.
        elif is_short:
            ends = not following[0].islower()
        else:
            ends = line[-1].isalnum() and bool(_OPENING.match(following))
        if ends:
            yield number
