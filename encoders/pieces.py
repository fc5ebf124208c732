"""From words to the subword pieces that a BERT-style encoder reads, and back."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from graphparse.encoders.windows import Window, windows
from graphparse.transition_systems.state import Integers
from graphparse.typography import plain

CASES = 4
"""A piece's code is its id times this, plus its case, which an uncased model would not see."""
_MAX_PIECES_A_WORD = 16
_CACHED_WORDS = 50_000
_CODE = np.dtype(np.int64)

Cut = Callable[[list[str]], Iterable[tuple[Sequence[int], Sequence[tuple[int, int]]]]]
"""For each text, the ids of its pieces and their character offsets."""


class Vocabulary(NamedTuple):
    """What is needed of a subword tokeniser, besides its cuts."""

    opening: list[int]
    closing: list[int]
    padding: int
    unknown: int
    width: int
    """The most pieces between the opening and the closing."""
    shared: bool
    """Whether each piece has its own case, and quotation marks are straightened. Frameworks that
    cut a sentence into different words then still have the same codes, and share a pass."""


class Layout(NamedTuple):
    """The distinct sentences of a batch, end to end, and where each word finds its pieces."""

    codes: Integers
    windows: list[Window]
    pieces: Integers  # The positions in `codes` of all words' pieces, in order.
    starts: Integers  # (words,): where each word begins in `pieces`.


class Pieces:
    """Turns words into codes, remembering the latest."""

    def __init__(self, cut: Cut, vocabulary: Vocabulary) -> None:
        self._cut, self.vocabulary = cut, vocabulary
        self.frame = len(vocabulary.opening) + len(vocabulary.closing)
        self._codes: dict[str, bytes] = {}

    def lengths(self, sentences: Sequence[Sequence[str]]) -> list[int]:
        """How many pieces each sentence has, with its opening and closing."""
        codes = self._codes_of(sentences)
        sizes = (sum(len(codes[word]) for word in words) for words in sentences)
        return [self.frame + size // _CODE.itemsize for size in sizes]

    def lay_out(self, sentences: Sequence[Sequence[str]]) -> Layout:
        """Sentences with the same codes are laid out once."""
        code_of = self._codes_of(sentences).__getitem__
        by_word = [[*map(code_of, words)] for words in sentences]
        joined = [b"".join(codes) for codes in by_word]
        distinct = {codes: number for number, codes in enumerate(dict.fromkeys(joined))}
        bounds = np.cumsum([0, *map(len, distinct)]) // _CODE.itemsize
        numbers = [distinct[codes] for codes in joined]
        sizes = np.diff(bounds)[numbers]
        pieces = np.arange(sizes.sum()) + np.repeat(bounds[numbers] + sizes - sizes.cumsum(), sizes)
        counts = np.fromiter(map(len, itertools.chain(*by_word)), np.int64) // _CODE.itemsize
        spans = itertools.pairwise(bounds.tolist())
        return Layout(
            np.frombuffer(b"".join(distinct), _CODE),
            [window for span in spans for window in windows(*span, self.vocabulary.width)],
            pieces,
            counts.cumsum() - counts,
        )

    def inputs(self, group: list[Window], codes: Integers) -> tuple[Integers, ...]:
        """For windows side by side: their framed and padded codes, which of those are not padding,
        the flat positions whose vectors are kept, and the piece that each of those stands for."""
        opening, closing, padding = self.vocabulary[:3]
        start, end, keep_start, keep_end = np.array(group).T[:, :, None]  # Each (windows, 1).
        pieces = start + np.arange(-len(opening), (end - start).max() + len(closing))
        inputs = np.where(pieces < end, codes.take(pieces, mode="clip"), padding * CASES)
        inputs[:, : len(opening)] = np.array(opening) * CASES
        for offset, special in enumerate(closing):
            inputs[pieces == end + offset] = special * CASES
        kept = np.flatnonzero((keep_start <= pieces) & (pieces < keep_end))
        return inputs, (pieces < end + len(closing)).astype(np.int64), kept, pieces.take(kept)

    def _codes_of(self, sentences: Sequence[Sequence[str]]) -> dict[str, bytes]:
        if len(self._codes) > _CACHED_WORDS:
            self._codes = {}  # A new dictionary, since another thread may be reading the old.
        codes, shared = self._codes, self.vocabulary.shared
        if new := list({word for words in sentences for word in words if word not in codes}):
            # A byte-level tokeniser marks a word by its space.
            texts = [f" {plain(word) if shared else word}" for word in new]
            half = _MAX_PIECES_A_WORD // 2
            for word, text, (ids, spans) in zip(new, texts, self._cut(texts), strict=True):
                case = _case_of(word)
                own = [piece * CASES + case for piece in ids or [self.vocabulary.unknown]]
                if case and shared and len(ids) > 1:
                    cases = (_case_of(text[start:end]) for start, end in spans)
                    own = [piece * CASES + case for piece, case in zip(ids, cases, strict=True)]
                codes[word] = np.array(own[:half] + own[half:][-half:], _CODE).tobytes()
        return codes


def _case_of(text: str) -> int:
    """0 for no capital, 1 for an initial one, 2 for all capitals, 3 for a mixture."""
    if text == text.lower():
        return 0
    return 1 if text.istitle() else 2 if text.isupper() else 3
