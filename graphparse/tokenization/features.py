"""Hashed features of the places between characters, computed for a whole batch at once."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from graphparse.tokenization.rules import Rules

Indices = NDArray[np.intp]
Hashes = NDArray[np.uint64]
Flags = NDArray[np.bool_]

BITS = 19
"""A classifier has 2**BITS weights."""

_PADDING = "\n" * 5  # As wide as the widest window of characters.
_BASE, _MIXER = 0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93
_EDGE, _SPACE, _LOWER, _UPPER, _LETTER, _MARK, _DIGIT, _OTHER = range(8)
_SHAPES = {"Ll": _LOWER, "Lu": _UPPER, "Lo": _LETTER, "Lt": _UPPER, "Lm": _LETTER, "Nd": _DIGIT}
_WINDOWS = [(0, 1), (1, 0), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2), (3, 0), (0, 3), (2, 2), (3, 3)]
_SHAPE_WINDOWS = [(1, 1), (2, 2), (3, 1), (1, 3), (4, 4)]


@cache
def _describe(code: int) -> tuple[int, int]:
    """The lower case of a character, with all digits alike, and its shape."""
    char = chr(code)
    if char.isspace():
        return ord(" "), _SPACE
    category = unicodedata.category(char)
    if category[0] == "M" or category == "Cf":
        return code, _MARK
    shape = _SHAPES.get(category, _OTHER + code)
    return ord("0" if shape == _DIGIT else char.lower()[0]), shape


def _powers(base: int, count: int) -> Hashes:
    return np.multiply.accumulate(np.full(count, base, np.uint64))


class Characters:
    """Texts laid end to end, with each run of whitespace as one character.

    Place `p` is the gap before character `p`. `offsets[p]` is its offset in `joined`, where each
    text begins at its entry of `origins`.
    """

    def __init__(self, texts: list[str], rules: Rules) -> None:
        self.joined = _PADDING.join(["", *texts, ""])
        self.origins = list(accumulate((len(t) + len(_PADDING) for t in texts), initial=5))[:-1]
        codes = np.frombuffer(self.joined.encode("utf-32-le", "surrogatepass"), "<u4")
        present = np.flatnonzero(np.bincount(codes))
        table = np.zeros((2, present[-1] + 1), np.uint64)
        table[:, present] = np.array([_describe(code) for code in present.tolist()]).T
        letters, shapes = table.take(codes, axis=1)
        padding = np.array([*self.origins, len(codes)])[:, None] - np.arange(1, len(_PADDING) + 1)
        letters[padding], shapes[padding] = _EDGE, _EDGE
        by_rule = np.zeros(len(codes), bool)
        for text, origin in zip(texts, self.origins, strict=True):
            by_rule[origin:][rules.token_ends(text)] = True

        self.offsets = np.flatnonzero((shapes != _SPACE) | (np.roll(shapes, 1) > _SPACE))
        letters, self._shapes = letters[self.offsets], shapes[self.offsets]
        self.ends_by_rule: Flags = by_rule[self.offsets]
        self.blank: Flags = self._shapes <= _SPACE
        self.combining: Flags = self._shapes == _MARK
        # A token may hold a lone plain space, as in French "10 000", but no other whitespace.
        lone = (codes[self.offsets] == ord(" ")) & (np.diff(self.offsets, append=0) == 1)
        self.barrier: Flags = self.blank & ~(lone & ~np.roll(self.blank, -1))
        self.places: Indices = np.flatnonzero(~self.blank) + 1

        # With these sums the hash of any slice takes one subtraction and one product.
        count = len(letters)
        powers, self._inverses = _powers(_BASE, count), _powers(pow(_BASE, -1, 2**64), count)
        self._letter_sums = np.cumsum(letters * powers) - letters * powers
        self._shape_sums = np.cumsum(self._shapes * powers) - self._shapes * powers

    def features(self, places: Indices) -> Iterator[Indices]:
        """For each kind of feature, the index of its weight at each of `places`."""
        for kind, hashes in enumerate(self._hashes(places), 1):
            mixed = (hashes + np.uint64(kind * _MIXER % 2**64)) * np.uint64(_MIXER)
            yield (mixed >> np.uint64(64 - BITS)).view(np.int64)

    def _hashes(self, places: Indices) -> Iterator[Hashes]:
        def letters(start: Indices, end: Indices, sums: Hashes = self._letter_sums) -> Hashes:
            return (sums[end] - sums[start]) * self._inverses[start]

        def both(first: Hashes, second: Hashes) -> Hashes:
            return first * np.uint64(_MIXER) + second

        for left, right in _WINDOWS:
            yield letters(places - left, places + right)
        by_rule = self.ends_by_rule[places].astype(np.uint64)
        for left, right in _SHAPE_WINDOWS:
            yield both(letters(places - left, places + right, self._shape_sums), by_rule)

        # A run is letters or digits, or one other character; a chunk lies between spaces.
        wordlike = (self._shapes > _SPACE) & (self._shapes < _OTHER)
        run_start, run_end = _extents(wordlike)
        chunk_start, chunk_end = _extents(~self.blank)
        last, first = places - 1, places + self.blank[places]
        start, end = run_start[last], run_end[first]
        run_before, run_after = letters(start, places), letters(places, end)
        chunk_before = letters(chunk_start[last], places)
        chunk_after = letters(places, chunk_end[first])
        around = both(run_before, run_after)
        yield from (run_before, run_after, around, chunk_before, chunk_after)
        yield both(run_before, letters(places, first + 1))
        yield both(run_after, letters(last, places))
        yield both(chunk_before, self._shapes[first])
        yield both(run_before, (end - places).clip(max=6).astype(np.uint64))
        yield both(letters(chunk_start[last], places, self._shape_sums), self._shapes[first])
        yield letters(run_start[start - 1 - self.blank[start - 1]], end)
        yield letters(start, run_end[end + self.blank[end]])
        yield both(around, letters(chunk_end[first] - 1, chunk_end[chunk_end[first] + 1]))


def _extents(inside: Flags) -> tuple[Indices, Indices]:
    """For each character, where its stretch of `inside` starts and ends; others stand alone."""
    opens = ~(inside & np.roll(inside, 1))
    starts, stretch = np.flatnonzero(opens), np.cumsum(opens) - 1
    return starts[stretch], np.append(starts[1:], len(inside) - 1)[stretch]
