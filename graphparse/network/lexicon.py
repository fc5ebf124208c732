"""Scoring labels for a word with help from its spelling and from how training labelled it."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from graphparse.transition_systems import Label
from graphparse.transition_systems.state import Integers
from graphparse.typography import plain

_REMEMBERED = 12
"""The most labels that the lexicon keeps for a form."""
_MISFIT = -20.0
_CACHED_WORDS = 50_000


class Lexicon:
    """Numbers words by their form, and by the longest ending that some label's rule strips."""

    def __init__(self, forms: Sequence[str], labels: Iterable[Label]) -> None:
        self.forms = {form: number for number, form in enumerate(forms, 1)}
        strips = sorted({"", *(label.strip.lower() for label in labels)})
        self.endings = {ending: number for number, ending in enumerate(strips)}
        self._lengths = sorted({len(ending) for ending in strips[1:]}, reverse=True)
        self._entries: dict[str, tuple[int, int]] = {}

    def look_up(self, words: Sequence[str]) -> Integers:
        """(words, 2): the number of each word's form (0 if unknown) and of its ending."""
        if len(self._entries) > _CACHED_WORDS:
            self._entries = {}  # A new dictionary, since another thread may be reading the old.
        known = self._entries
        known.update({word: self._entry(word.lower()) for word in set(words).difference(known)})
        numbers = itertools.chain.from_iterable(map(known.__getitem__, words))
        return np.fromiter(numbers, np.int64).reshape(-1, 2)

    def _entry(self, form: str) -> tuple[int, int]:
        number = self.forms.get(form) or self.forms.get(plain(form), 0)
        for length in self._lengths:
            if form[-length:] in self.endings:
                return number, self.endings[form[-length:]]
        return number, 0


class LexicalClassifier(nn.Module):
    """A linear classifier that favours the labels a form had in training, by a learnt amount,
    and all but rules out those that strip an ending the word lacks."""

    seen: Tensor
    counts: Tensor
    misfit: Tensor

    def __init__(self, size: int, labels: Sequence[Label], lexicon: Lexicon) -> None:
        super().__init__()
        self.linear = nn.Linear(size, len(labels))
        self.trust = nn.Parameter(torch.ones(2))
        self.if_unseen = nn.Parameter(torch.zeros(len(labels)))
        shape = len(lexicon.forms) + 1, min(_REMEMBERED, len(labels))
        self.register_buffer("seen", torch.zeros(shape, dtype=torch.int32))
        self.register_buffer("counts", torch.zeros(shape, dtype=torch.int32))
        strips = np.array([label.strip.lower() for label in labels])
        fits = np.char.endswith(np.array(list(lexicon.endings))[:, None], strips)
        self.register_buffer("misfit", torch.as_tensor(~fits) * _MISFIT, persistent=False)

    def remember(self, forms: Integers, labels: Integers) -> None:
        """Count which form took which label in training."""
        by_form: dict[int, Counter[int]] = defaultdict(Counter)
        for form, label in zip(forms.tolist(), labels.tolist(), strict=True):
            by_form[form][label] += 1
        seen, counts = self.seen.numpy(), self.counts.numpy()
        for form, counter in by_form.items():
            for rank, (label, count) in enumerate(counter.most_common(seen.shape[1])):
                seen[form, rank], counts[form, rank] = label, count

    def forward(self, inputs: Tensor, entries: Tensor, gold: Tensor | None = None) -> Tensor:
        """(rows, labels). A training row passes its `gold` label, to be left out of the counts,
        so that rare words look in training as they will look in new text."""
        forms, endings = entries.unbind(1)
        seen, counts = self.seen.index_select(0, forms).long(), self.counts.index_select(0, forms)
        if gold is not None:
            counts = (counts - (seen == gold[:, None]).int()).clamp(min=0)
        if_seen, by_count = self.trust.unbind()
        is_seen = counts > 0  # (rows, remembered)
        bonus = (by_count * counts.log1p()).add(if_seen * is_seen, alpha=2)
        scores: Tensor = self.misfit.index_select(0, endings).add_(self.linear.forward(inputs))
        unseen = (~is_seen.any(1, keepdim=True)).to(scores.dtype)
        return scores.addcmul_(unseen, self.if_unseen).scatter_add_(1, seen, bonus.to(scores.dtype))
