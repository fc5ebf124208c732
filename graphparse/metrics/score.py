"""The result of scoring a corpus, and the views of it that error analysis needs."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from graphparse.errors import GraphparseError
from graphparse.metrics.comparison import HEADLINE, Comparison, Counts, add_up
from graphparse.metrics.pairing import Pair
from graphparse.registry import suggestion

Row = dict[str, Any]


@dataclass(frozen=True)
class Sentence:
    """The result for one gold sentence, or for `size` of them that the prediction splits anew."""

    id: str | None
    text: str
    length: int
    size: int
    comparison: Comparison
    parts: dict[str, Counts]

    @classmethod
    def of(cls, pair: Pair, compare: type[Comparison]) -> Sentence:
        gold, comparison = pair.gold, compare(pair.gold, pair.predicted)
        length = len(gold.tokens or gold.text.split() or gold.nodes)
        return cls(gold.id, gold.text, length, pair.sentences, comparison, comparison.counts())


class Score:
    """What `evaluate` returns: a headline, named parts, and rows for error analysis.

    `score["remote"]` gives the `Counts` of a part, from `parts` or else from `breakdown`.
    Rows are plain dicts, so `pandas.DataFrame(score.errors())` works.
    """

    def __init__(self, metric: str, sentences: list[Sentence]) -> None:
        self.metric, self.sentences = metric, sentences
        self.parts = {HEADLINE: Counts()} | add_up(sentence.parts for sentence in sentences)
        self.counts = self.parts[HEADLINE]
        self.precision, self.recall = self.counts.precision, self.counts.recall
        self.f1 = self.counts.f1

    @cached_property
    def breakdown(self) -> dict[str, Counts]:
        """The finer parts, such as those by label, computed on first use."""
        parts = add_up(sentence.comparison.breakdown() for sentence in self.sentences)
        return dict(sorted(parts.items(), key=lambda part: part[0] if "/" in part[0] else ""))

    def __getitem__(self, part: str) -> Counts:
        if part in self.parts:
            return self.parts[part]
        if part in self.breakdown:
            return self.breakdown[part]
        known = self.parts | self.breakdown
        raise GraphparseError(f"{self.metric} has no part '{part}'; {suggestion(part, known)}")

    def to_dict(self, breakdown: bool = False) -> dict[str, Any]:
        """The headline and the parts, ready for JSON."""
        parts = self.parts | self.breakdown if breakdown else self.parts
        return {
            "metric": self.metric,
            **self.counts.to_dict(),
            "sentences": sum(sentence.size for sentence in self.sentences),
            "parts": {name: counts.to_dict() for name, counts in parts.items()},
        }

    def __str__(self) -> str:
        return "\n".join(f"{name}: F1 {100 * part.f1:.2f}" for name, part in self.parts.items())

    def __repr__(self) -> str:
        return f"<Score {self.metric}: F1 {self.f1:.4f}>"
