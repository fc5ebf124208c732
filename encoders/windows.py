"""Cutting sentences into windows that an encoder can take, and grouping those by length."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Window(NamedTuple):
    """A run of pieces to encode together, and the part of it whose vectors are kept."""

    start: int
    end: int
    keep_start: int
    keep_end: int


def windows(start: int, end: int, width: int) -> Iterator[Window]:
    """Cover `start:end`. Where that takes several windows, each keeps only its middle."""
    margin = width // 8
    kept = start
    while kept < end:
        first = max(start, min(kept - margin, end - width))
        last = min(first + width, end)
        keep_end = end if last == end else last - margin
        yield Window(first, last, kept, keep_end)
        kept = keep_end


def length_groups(lengths: Sequence[float], budget: int) -> list[list[int]]:
    """Indices grouped by length, so that a group padded to its longest stays within `budget`."""
    groups: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not groups or (len(groups[-1]) + 1) * lengths[index] > budget:
            groups.append([])
        groups[-1].append(index)
    return groups
