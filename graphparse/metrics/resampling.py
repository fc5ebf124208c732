"""How much of a score, or of the gap between two, could be chance."""

from __future__ import annotations

from dataclasses import astuple
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphparse.errors import GraphparseError
from graphparse.metrics.comparison import Counts

if TYPE_CHECKING:
    from graphparse.metrics.score import Score

Table = NDArray[np.int64]
"""A row for each sentence: its gold, predicted and correct counts."""


class Significance(NamedTuple):
    """One F1 minus another, with its 95% bootstrap `interval` and a two-sided `p_value`."""

    difference: float
    interval: tuple[float, float]
    p_value: float

    def __str__(self) -> str:
        low, high = (100 * end for end in self.interval)
        return (
            f"difference in F1 {100 * self.difference:+.2f} "
            f"(95% interval {low:+.2f} to {high:+.2f}), p = {self.p_value:.4f}"
        )


def interval(score: Score, part: str, level: float, samples: int, seed: int) -> tuple[float, float]:
    """The percentile bootstrap interval of a part's F1."""
    return _percentiles(_bootstrap(_table(score, part), samples, seed), level)


def paired_test(first: Score, second: Score, part: str, samples: int, seed: int) -> Significance:
    """Approximate randomisation: how often does swapping outputs at random give such a gap?"""
    ours, theirs = _paired_tables(first, second, part)
    gaps = _bootstrap(ours, samples, seed) - _bootstrap(theirs, samples, seed)
    our_total, their_total, changes = ours.sum(axis=0), theirs.sum(axis=0), theirs - ours
    difference = _f1(our_total) - _f1(their_total)
    random, as_large = np.random.default_rng(seed), 0
    for _ in range(samples):
        swapped = random.integers(2, size=len(changes)) @ changes
        gap = _f1(our_total + swapped) - _f1(their_total - swapped)
        as_large += abs(gap) >= abs(difference) - 1e-12
    return Significance(difference, _percentiles(gaps, 0.95), (as_large + 1) / (samples + 1))


def _table(score: Score, part: str) -> Table:
    return np.array([astuple(counts) for counts in score.sentence_counts(part)], dtype=np.int64)


def _paired_tables(first: Score, second: Score, part: str) -> tuple[Table, Table]:
    """Rows that cover the same gold sentences, even if the systems split the text differently."""
    texts = [" ".join(s.text for s in score.sentences) for score in (first, second)]
    starts = [list(accumulate((s.size for s in x.sentences), initial=0)) for x in (first, second)]
    if first.metric != second.metric or texts[0] != texts[1] or starts[0][-1] != starts[1][-1]:
        raise GraphparseError("a paired test needs two scores with the same gold and metric")
    shared = np.intersect1d(starts[0], starts[1])[:-1]
    ours, theirs = (
        np.add.reduceat(_table(score, part), np.searchsorted(own, shared))
        for score, own in zip((first, second), starts, strict=True)
    )
    return ours, theirs


def _f1(total: Table) -> float:
    return Counts(*total.tolist()).f1


def _bootstrap(table: Table, samples: int, seed: int) -> NDArray[np.float64]:
    if samples < 1:
        raise GraphparseError("resampling needs at least one sample")
    random, size = np.random.default_rng(seed), len(table)
    draws = (np.bincount(random.integers(size, size=size), minlength=size) for _ in range(samples))
    return np.array([_f1(times @ table) for times in draws])


def _percentiles(values: NDArray[np.float64], level: float) -> tuple[float, float]:
    if not 0 < level < 1:
        raise GraphparseError(f"the level of an interval lies between 0 and 1, unlike {level}")
    low, high = np.quantile(values, [(1 - level) / 2, (1 + level) / 2]).tolist()
    return low, high
