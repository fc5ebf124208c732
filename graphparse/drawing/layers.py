"""Ordering and spacing the rows of a layered drawing, after Sugiyama, Tagawa and Toda."""

from bisect import bisect_right, insort
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from statistics import fmean, median

_SWEEPS, _SPACE = 12, 12


@dataclass(eq=False)
class Slot:
    """Room in a row, joined to slots of the row above and the row below."""

    row: int
    width: float
    above: list["Slot"] = field(default_factory=list)
    below: list["Slot"] = field(default_factory=list)
    x: float = 0


def arrange(slots: list[Slot]) -> None:
    """Set each slot's `x`, so that joins are short and few cross, starting from this order."""
    rows: list[list[Slot]] = [[] for _ in range(1 + max(slot.row for slot in slots))]
    for slot in slots:
        slot.x = len(rows[slot.row])
        rows[slot.row].append(slot)
    rows = _untangled(rows)
    for row in rows:
        _place(row, [0.0] * len(row))
    for sweep in range(_SWEEPS):
        for row in reversed(rows) if sweep % 2 else rows:
            near = ((s.below or s.above) if sweep % 2 else (s.above or s.below) for s in row)
            _place(row, [_middle(ns or [s]) for s, ns in zip(row, near, strict=True)])


def _middle(slots: list[Slot]) -> float:
    return slots[0].x if len(slots) == 1 else median([slot.x for slot in slots])


def _untangled(rows: list[list[Slot]]) -> list[list[Slot]]:
    """The best order seen while sorting each row by where its neighbours are."""
    best, fewest = [row.copy() for row in rows], _crossings(rows)
    for sweep in range(_SWEEPS):
        if not fewest:
            break
        for row in reversed(rows) if sweep % 2 else rows:
            # A slot with no neighbour on that side keeps its place.
            near = {s: ns for s in row if (ns := s.below if sweep % 2 else s.above)}
            moved = iter(sorted(near, key=lambda s: fmean([n.x for n in near[s]])))
            row[:] = [next(moved) if slot in near else slot for slot in row]
            for position, slot in enumerate(row):
                slot.x = position
        if (crossings := _crossings(rows)) < fewest:
            best, fewest = [row.copy() for row in rows], crossings
    return best


def _crossings(rows: list[list[Slot]]) -> int:
    count = 0
    for row in rows:
        feet: list[float] = []
        for slot in row:
            for x in sorted(neighbour.x for neighbour in slot.below):
                count += len(feet) - bisect_right(feet, x)
                insort(feet, x)
    return count


def _place(row: list[Slot], wishes: list[float]) -> None:
    """Put the slots as near their wishes as order and widths allow, by pooling those that touch."""
    gaps = ((first.width + second.width) / 2 + _SPACE for first, second in pairwise(row))
    offsets = list(accumulate(gaps, initial=0.0))
    pools: list[tuple[float, int]] = []
    for wish, offset in zip(wishes, offsets, strict=False):
        total, size = wish - offset, 1
        while pools and pools[-1][0] / pools[-1][1] > total / size:
            other_total, other_size = pools.pop()
            total, size = total + other_total, size + other_size
        pools.append((total, size))
    shifts = (total / size for total, size in pools for _ in range(size))
    for slot, shift, offset in zip(row, shifts, offsets, strict=False):
        slot.x = shift + offset
