"""The result of scoring a corpus, and the views of it that error analysis needs."""

from __future__ import annotations

from collections import Counter
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from graphparse.errors import GraphparseError
from graphparse.metrics.comparison import HEADLINE, Comparison, Counts, add_up
from graphparse.metrics.pairing import Pair
from graphparse.registry import suggestion

if TYPE_CHECKING:
    from graphparse.metrics.resampling import Significance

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
        parts = comparison.counts()
        if pair.missing:  # It earns nothing, not even for its words or as an exact match.
            parts = {name: Counts(gold=counts.gold) for name, counts in parts.items()}
        return cls(gold.id, gold.text, length, pair.sentences, comparison, parts)

    @cached_property
    def breakdown(self) -> dict[str, Counts]:
        return self.comparison.breakdown()


class Score:
    """What `evaluate` returns: a headline, named parts, and rows for error analysis.

    `score["remote"]` gives the `Counts` of a part, from `parts` or else from `breakdown`.
    `limited` counts the pairs whose node matching was not proved best, and `f1_bound` is the
    most that `f1` could then be. Rows are plain dicts, so `pandas.DataFrame(score.errors())` works.
    """

    def __init__(self, metric: str, sentences: list[Sentence]) -> None:
        self.metric, self.sentences = metric, sentences
        self.parts = {HEADLINE: Counts()} | add_up(sentence.parts for sentence in sentences)
        self.counts = self.parts[HEADLINE]
        self.precision, self.recall = self.counts.precision, self.counts.recall
        self.f1 = self.counts.f1
        slack = [sentence.comparison.slack for sentence in sentences]
        self.limited = sum(map(bool, slack))
        self.f1_bound = (self.counts + Counts(correct=sum(slack))).f1

    @cached_property
    def breakdown(self) -> dict[str, Counts]:
        """The finer parts, such as those by label, computed on first use."""
        parts = add_up(sentence.breakdown for sentence in self.sentences)
        return dict(sorted(parts.items(), key=lambda part: part[0] if "/" in part[0] else ""))

    def __getitem__(self, part: str) -> Counts:
        if part in self.parts:
            return self.parts[part]
        if part in self.breakdown:
            return self.breakdown[part]
        known = self.parts | self.breakdown
        raise GraphparseError(f"{self.metric} has no part '{part}'; {suggestion(part, known)}")

    def sentence_counts(self, part: str = HEADLINE) -> list[Counts]:
        """The counts of a part in each sentence."""
        self[part]  # Refuses an unknown name.
        tables = (s.parts if part in self.parts else s.breakdown for s in self.sentences)
        return [table.get(part, Counts()) for table in tables]

    def by_sentence(self, part: str = HEADLINE) -> list[Row]:
        """A row of counts and rates for each sentence, in the gold's order."""
        return [
            {
                **self._identity(index),
                "length": self.sentences[index].length,
                **counts.to_dict(),
                "slack": self.sentences[index].comparison.slack,
                "text": self.sentences[index].text,
            }
            for index, counts in enumerate(self.sentence_counts(part))
        ]

    def by_length(self, part: str = HEADLINE, width: int = 10) -> list[Row]:
        """A row of counts and rates for each band of sentence lengths: 1-10, 11-20, ..."""
        if width < 1:
            raise GraphparseError("a band of lengths is at least one word wide")
        bands: dict[int, list[Counts]] = {}
        for sentence, counts in zip(self.sentences, self.sentence_counts(part), strict=True):
            bands.setdefault(max(sentence.length - 1, 0) // width, []).append(counts)
        return [
            {
                "shortest": band * width + 1,
                "longest": (band + 1) * width,
                "sentences": len(bands[band]),
                **sum(bands[band], Counts()).to_dict(),
            }
            for band in sorted(bands)
        ]

    def errors(self) -> list[Row]:
        """A row for each edge or other item that is missing, is extra or has the wrong label."""
        return [
            self._identity(index) | error
            for index, sentence in enumerate(self.sentences)
            for error in sentence.comparison.errors()
        ]

    def confusions(self) -> list[Row]:
        """How often each gold label was replaced by each other one, commonest first."""
        columns = ("part", "gold", "predicted")
        confused = (error for error in self.errors() if error["error"] == "label")
        counts = Counter(tuple(error[column] for column in columns) for error in confused)
        return [dict(zip(columns, key, strict=True), count=n) for key, n in counts.most_common()]

    def _identity(self, index: int) -> Row:
        return {"sentence": index + 1, "id": self.sentences[index].id}

    def interval(
        self, part: str = HEADLINE, *, level: float = 0.95, samples: int = 10_000, seed: int = 0
    ) -> tuple[float, float]:
        """A bootstrap interval for F1, from resampling the sentences."""
        from graphparse.metrics.resampling import interval

        return interval(self, part, level, samples, seed)

    def compare(
        self, other: Score, part: str = HEADLINE, *, samples: int = 10_000, seed: int = 0
    ) -> Significance:
        """This F1 minus that of another system on the same gold, with a paired test."""
        from graphparse.metrics.resampling import paired_test

        return paired_test(self, other, part, samples, seed)

    def to_dict(self, breakdown: bool = False) -> dict[str, Any]:
        """The headline and the parts, ready for JSON."""
        return {
            "metric": self.metric,
            **self.counts.to_dict(),
            "sentences": sum(sentence.size for sentence in self.sentences),
            "limited": self.limited,
            "f1_bound": self.f1_bound,
            "parts": {name: counts.to_dict() for name, counts in self._shown(breakdown).items()},
        }

    def table(self, breakdown: bool = False) -> str:
        """The headline and the parts for people, in percent."""
        rows = [[self.metric, *self.counts.to_dict()]]
        for name, counts in self._shown(breakdown).items():
            rates = counts.precision, counts.recall, counts.f1
            cells = [f"{100 * rate:.2f}" if counts != Counts() else "-" for rate in rates]
            rows.append([name, *cells, *map(str, astuple(counts))])
        width = max(len(row[0]) for row in rows)
        lines = [row[0].ljust(width) + "".join(cell.rjust(10) for cell in row[1:]) for row in rows]
        if self.limited:
            bound = f"{100 * self.f1_bound:.2f}"
            lines.append(f"pairs at the search limit: {self.limited}; F1 is at most {bound}")
        return "\n".join(lines)

    def _shown(self, breakdown: bool) -> dict[str, Counts]:
        return self.parts | self.breakdown if breakdown else self.parts

    def __str__(self) -> str:
        return self.table()

    def __repr__(self) -> str:
        return f"<Score {self.metric}: F1 {self.f1:.4f}>"
