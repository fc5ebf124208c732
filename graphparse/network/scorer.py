"""Scoring parser states.

Each word is projected once for each slot that it can fill. A state is then a gather and a sum
for each of three groups (left node, right node, context), a product of the first two, and one
hidden layer. Nothing is recurrent, so training scores all the steps of a batch at once.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from graphparse.graph import Graph
from graphparse.network.inventory import Inventory
from graphparse.network.lexicon import LexicalClassifier, Lexicon
from graphparse.network.lookahead import Lookahead
from graphparse.transition_systems.machine import Machine
from graphparse.transition_systems.state import Integers

_POINTER_SIZE = 96
_POINTER_REACH = 12
"""A pointer tells distances apart up to this many words, in each direction."""
_QUERY_SIZE = _POINTER_SIZE + 2 * (2 * _POINTER_REACH + 1)
FORBIDDEN = -1e4


class Words(NamedTuple):
    """A batch's words, end to end, after one row for no word and one for the root."""

    vectors: Tensor  # (rows, encoder size)
    slots: Tensor  # (rows * word slots, hidden size)
    keys: Tensor  # (rows, pointer size)
    links: Tensor  # (rows, reach), from the lookahead
    outlook: Tensor
    entries: Tensor  # (rows, 2), from the lexicon
    offsets: Integers  # (sentences,): word w of sentence s is in row offsets[s] + w
    lengths: Integers  # (sentences,)

    def rows(self, sentences: Integers, words: Integers) -> Integers:
        """(states, k): the rows of token numbers, which may also be the root or NONE."""
        return np.where(words > 0, words + self.offsets[sentences, None], words + 1)


class Seen(NamedTuple):
    """Parser states as the network has taken them in."""

    words: Words
    sentences: Integers  # (states,)
    anchors: Integers  # (states, 2): the anchor words of the left and the right node
    hidden: Tensor  # (states, size)

    def only(self, rows: Integers) -> "Seen":
        hidden = self.hidden.index_select(0, torch.as_tensor(rows, device=self.hidden.device))
        return Seen(self.words, self.sentences[rows], self.anchors[rows], hidden)


class Scorer(nn.Module):
    """The network of one framework, above the encoder."""

    def __init__(
        self, machine: Machine, inventory: Inventory, word_size: int, size: int, dropout: float
    ) -> None:
        super().__init__()
        self.machine, self.inventory, self.size = machine, inventory, size
        self.choices = {action: np.array(ids) for action, ids in inventory.action_labels.items()}
        # A labelled action that training never took has no label to take.
        self.learnt_actions = np.array(
            [
                a
                for a, spec in machine.system.actions.items()
                if a in self.choices or not spec.labelled
            ]
        )
        tag_labels = (label for labels in inventory.tags.values() for label in labels)
        self.lexicon = Lexicon(inventory.forms, [*inventory.labels, *tag_labels])
        word_groups, value_groups = machine.feature_groups[:3], machine.feature_groups[3:]
        self._word_slots = sum(word_groups)
        self._word_starts = np.cumsum([0, *word_groups[:2]])
        self._value_starts = np.cumsum([0, *value_groups[:2]])
        self._last_values = np.array(inventory.value_counts) - 1
        self._value_offsets = np.cumsum([0, *inventory.value_counts[:-1]])
        self._input_numbers = {
            column: {value: number for number, value in enumerate(values, 1)}
            for column, values in inventory.inputs.items()
        }

        self.dropout = nn.Dropout(dropout)
        self.no_word_and_root = nn.Parameter(0.3 * torch.randn(2, word_size))
        self.inputs = nn.ModuleDict(
            {column: _embedding(len(v) + 1, word_size) for column, v in inventory.inputs.items()}
        )
        self.slots = nn.Linear(word_size, self._word_slots * size, bias=False)
        self.values = _embedding(sum(inventory.value_counts), size)
        self.lookahead = Lookahead(word_size, size) if inventory.lookahead else None
        self.hidden = nn.Linear(2 * size, size)
        self.actions = nn.Linear(size, machine.action_count)
        self.labels, self.queries = nn.ModuleDict(), nn.ModuleDict()
        for action, numbers in inventory.action_labels.items():
            labels = [inventory.labels[number] for number in numbers]
            self.labels[str(action)] = (
                LexicalClassifier(size + word_size, labels, self.lexicon)
                if machine.system.actions[action].lexical
                else nn.Linear(size, len(labels))
            )
            if any(label.points for label in labels):
                self.queries[str(action)] = nn.Linear(size, _QUERY_SIZE)
        self.keys = nn.Linear(word_size, _POINTER_SIZE) if self.queries else nn.Identity()
        self.label_queries = _embedding(len(inventory.labels) * bool(self.queries), _QUERY_SIZE)
        self.tags = nn.ModuleDict(
            {t: LexicalClassifier(word_size, v, self.lexicon) for t, v in inventory.tags.items()}
        )

    def tensor(self, array: np.ndarray) -> Tensor:
        """`array` on the network's device."""
        return torch.as_tensor(array, device=self.no_word_and_root.device)

    def read(self, sentences: Sequence[Graph], vectors: Tensor) -> Words:
        """Do all the work that depends on the words alone."""
        tokens = [token for sentence in sentences for token in sentence.tokens]
        for column, numbers in self._input_numbers.items():
            values = np.array([numbers.get(t.properties.get(column, ""), 0) for t in tokens])
            vectors = vectors + self.inputs[column](self.tensor(values))
        vectors = self.dropout(torch.cat([self.no_word_and_root, vectors]))
        slots = self.slots(vectors).view(-1, self.size).to(self.values.weight.dtype)
        entries = self.tensor(self.lexicon.look_up(["", "", *(token.form for token in tokens)]))
        lengths = np.array([len(sentence.tokens) for sentence in sentences])
        links = outlook = torch.empty(0)
        if self.lookahead:
            links = self.lookahead.links(vectors, lengths)
            outlook = self.lookahead.outlook(links)
        offsets = 1 + lengths.cumsum() - lengths
        return Words(vectors, slots, self.keys(vectors), links, outlook, entries, offsets, lengths)

    def forward(self, words: Words, sentences: Integers, features: Integers) -> Seen:
        """Compute the hidden layer, for each state's sentence and row of features."""
        slots, anchors = self._word_slots, self.anchors(features)
        word_rows = words.rows(sentences, features[:, :slots]) * slots + np.arange(slots)
        value_rows = (features[:, slots:] + 1).clip(0, self._last_values) + self._value_offsets
        sums = self._sum_groups(words.slots, word_rows, self._word_starts)
        sums += self._sum_groups(self.values.weight, value_rows, self._value_starts)
        left, right, context = sums.view(len(sentences), 3, self.size).unbind(1)
        if self.lookahead:
            context = context + self.lookahead(words.outlook, words.rows(sentences, anchors))
        combined = torch.cat([(left + right + context).relu(), left * right], 1)
        return Seen(words, sentences, anchors, self.dropout(self.hidden(combined).relu()))

    def label_scores(self, action: int, seen: Seen, gold: Tensor | None = None) -> Tensor:
        """(states, choices): the score of each label in `choices[action]`."""
        classifier, (words, sentences, anchors, hidden) = self.labels[str(action)], seen
        if isinstance(classifier, LexicalClassifier):
            rows = self.tensor(words.rows(sentences, anchors)[:, 1])
            both = torch.cat([hidden, words.vectors.index_select(0, rows)], 1)
            return classifier.forward(both, words.entries[rows], gold)
        scores: Tensor = classifier(hidden)
        return scores

    def pointer_scores(self, action: int, seen: Seen, labels: Integers) -> Tensor:
        """(states, longest sentence): the score of each word, by its key and by how far it
        lies from each of the two anchors."""
        words, sentences, anchors, hidden = seen
        lengths = words.lengths[sentences, None]
        numbers = np.arange(1, lengths.max() + 1)
        rows = words.rows(sentences, np.minimum(numbers, lengths))
        gaps = numbers - anchors[:, :, None]  # (states, 2, words)
        gaps = gaps.clip(-_POINTER_REACH, _POINTER_REACH) + _POINTER_REACH

        query = self.queries[str(action)](hidden) + self.label_queries(self.tensor(labels))
        keys = nn.functional.embedding(self.tensor(rows), words.keys)
        by_key = (keys * query[:, None, :_POINTER_SIZE]).sum(2) * _POINTER_SIZE**-0.5
        by_gap = query[:, _POINTER_SIZE:].unflatten(1, (2, -1)).gather(2, self.tensor(gaps)).sum(1)
        scores: Tensor = (by_key + by_gap).masked_fill(self.tensor(numbers > lengths), FORBIDDEN)
        return scores

    def tag_scores(self, tag: str, words: Words, gold: Tensor | None = None) -> Tensor:
        """(words, labels): the score of each label in `inventory.tags[tag]`."""
        scores: Tensor = self.tags[tag](words.vectors[2:], words.entries[2:], gold)
        return scores

    def anchors(self, features: Integers) -> Integers:
        """(states, 2): the anchor words of the left and the right node."""
        return features[:, self._word_starts[:2]]

    def _sum_groups(self, table: Tensor, rows: Integers, starts: Integers) -> Tensor:
        """(states * groups, size): the rows of `table` summed by group of columns."""
        bags = np.arange(0, rows.size, rows.shape[1])[:, None] + starts
        indices, offsets = self.tensor(rows.ravel()), self.tensor(bags.ravel())
        return nn.functional.embedding_bag(indices, table, offsets, mode="sum")


def _embedding(count: int, size: int) -> nn.Embedding:
    embedding = nn.Embedding(count, size)
    nn.init.normal_(embedding.weight, std=0.1)
    return embedding
