"""The one decoder loop, for greedy and beam search and for one model or several.

All the sentences of a batch step together, and a step fetches one array from the device.
"""

import itertools
from collections import defaultdict
from collections.abc import Sequence

import numba
import numpy as np
import torch
from torch import Tensor

from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.network import Scorer, Words
from graphparse.transition_systems import Skeleton, beam
from graphparse.transition_systems.actions import NONE, PENDING
from graphparse.transition_systems.loops import States
from graphparse.transition_systems.machine import Machine
from graphparse.transition_systems.ranking import NO_CHOICE, Ranked
from graphparse.transition_systems.skeleton import Tags
from graphparse.transition_systems.state import Integers, Records, step_limit

_WORDS_A_TAGGING = 256  # On a CPU, few enough for their scores to stay in the cache.


class Decoded:
    """The finished states of a batch, which become skeletons only when asked for."""

    def __init__(
        self, machine: Machine, states: States, width: int, tags: Tags, lengths: Integers
    ) -> None:
        self._machine, self._states, self._width, self._tags = machine, states, width, tags
        self._starts = [0, *lengths.cumsum().tolist()]
        self._scores = states.counts["score"].tolist()

    def skeletons(self, sentence: int, count: int) -> list[tuple[float, Skeleton]]:
        """Up to `count` derivations of a sentence, with their log-probabilities, best first."""
        start, end = self._starts[sentence : sentence + 2]
        tags = {tag: labels[start:end] for tag, labels in self._tags.items()}
        slots = range(sentence * self._width, (sentence + 1) * self._width)
        best = sorted(slots, key=self._scores.__getitem__, reverse=True)[:count]
        return [
            (self._scores[slot], self._machine.skeleton(self._states, slot, tags, scored=True))
            for slot in best
            if self._scores[slot] != NO_CHOICE
        ]


def decode(
    scorers: Sequence[Scorer], sentences: Sequence[Graph], vectors: Sequence[Tensor], width: int
) -> Decoded:
    """Search with a beam of `width`, given each scorer's vectors of all the sentences' words.

    Several scorers are a product of experts: their scores are averaged before they are normalised.
    """
    machine, menu, loops = scorers[0].machine, scorers[0].menu, scorers[0].machine.loops
    read = [scorer.read(sentences, own) for scorer, own in zip(scorers, vectors, strict=True)]
    experts = [(s, words, s.output_layer()) for s, words in zip(scorers, read, strict=True)]
    states, features = machine.begin([s for s in sentences for _ in range(width)])
    size = len(features)
    states.counts["score"][np.arange(size) % width > 0] = NO_CHOICE
    active, features[: len(sentences)] = np.arange(0, size, width), features[::width]
    ranked = Ranked(np.empty((size, width, 3), np.int64), np.empty((size, width)))
    moves, taken = np.empty((3, size), np.int64), np.empty(2 * width, np.int64)
    for _ in range(24 * step_limit(read[0].lengths.max())):
        owners = active // width if width > 1 else active
        scores, starts = _score(
            experts, _pending(states.counts, active), owners, features[: len(active)]
        )
        loops.rank(states, active, menu, scores, starts, ranked)
        moved = np.empty(size, np.int64)
        count = beam.select(states, active, ranked, taken, moves, moved)
        if count == NONE:
            framework = machine.system.framework
            raise GraphparseError(f"the {framework} system allows no action in a state")
        active = moved[: loops.advance(states, moves, moved[:count], features)]
        if not len(active):
            return Decoded(machine, states, width, _tag(scorers, read), read[0].lengths)
    raise GraphparseError(f"the {machine.system.framework} system allows endless parses")


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def _pending(counts: Records, active: Integers) -> Integers:
    """(states, 3): the row, action and label of each state whose move is not yet whole."""
    found, size = np.empty((len(active), 3), np.int64), 0
    for row, slot in enumerate(active):
        if counts[slot].pending_action != NONE:
            found[size] = row, counts[slot].pending_action, counts[slot].pending_label
            size += 1
    return found[:size]


def _score(
    experts: list[tuple[Scorer, Words, tuple[Tensor, Tensor]]],
    pending: Integers,
    sentences: Integers,
    features: Integers,
) -> tuple[np.ndarray, Integers]:
    """The scores of the decisions that the states face, end to end, and where each one's start."""
    asked: dict[tuple[int, bool], list[int]] = defaultdict(list)
    for number, (_, action, label) in enumerate(pending.tolist()):
        asked[action, label == PENDING].append(number)
    rows, _, labels = pending.T
    questions = [(*kind, rows[numbers], labels[numbers]) for kind, numbers in asked.items()]

    answers = []
    for scorer, words, (weight, bias) in experts:
        seen = scorer.forward(words, sentences, features)
        parts = [torch.addmm(bias, seen.hidden, weight)]
        parts += [
            scorer.label_scores(action, seen.only(rows))
            if wants_label
            else scorer.pointer_scores(action, seen.only(rows), labels)
            for action, wants_label, rows, labels in questions
        ]
        answers.append(torch.cat([part.ravel() for part in parts]) if questions else parts[0])
    end = parts[0].numel()
    starts = np.arange(0, end, parts[0].shape[1])
    for (_, _, rows, _), part in zip(questions, parts[1:], strict=True):
        starts[rows] = np.arange(end, end := end + part.numel(), part.shape[1])
    return _to_host(_mean(answers)).ravel(), starts


def _tag(scorers: Sequence[Scorer], read: list[Words]) -> Tags:
    rows = len(read[0].vectors)
    step = _WORDS_A_TAGGING if read[0].vectors.is_cpu else 64 * _WORDS_A_TAGGING
    blocks = [slice(*ends) for ends in itertools.pairwise([*range(2, rows, step), rows])]
    tags: Tags = {}
    for tag, labels in scorers[0].inventory.tags.items():
        tags[tag] = []
        for block in blocks:
            each = [s.tag_scores(tag, w, rows=block) for s, w in zip(scorers, read, strict=True)]
            scores = _mean(each)
            # On a CPU, NumPy finds the largest several times as fast as torch.
            best = _to_host(scores).argmax(1) if scores.is_cpu else scores.argmax(1)
            tags[tag] += map(labels.__getitem__, best.tolist())
    return tags


def _mean(scores: list[Tensor]) -> Tensor:
    return scores[0] if len(scores) == 1 else torch.stack(scores).mean(0)


def _to_host(scores: Tensor) -> np.ndarray:
    return scores.float().numpy(force=True)
