"""The one decoder loop: greedy, with all the sentences of a batch stepping together."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from torch import Tensor

from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.network import Scorer, Words
from graphparse.transition_systems import Skeleton
from graphparse.transition_systems.actions import NONE
from graphparse.transition_systems.loops import Scores, States
from graphparse.transition_systems.skeleton import Tags
from graphparse.transition_systems.state import Integers, step_limit


def decode(scorer: Scorer, sentences: Sequence[Graph], vectors: Tensor) -> Iterator[Skeleton]:
    """The best skeleton for each sentence, given the vectors of all their words."""
    machine, words = scorer.machine, scorer.read(sentences, vectors)
    states, features = machine.begin(sentences)
    active = np.arange(len(sentences))
    for _ in range(8 * step_limit(words.lengths.max())):
        moves = _best_moves(scorer, words, states, active, features[: len(active)])
        active = active[: machine.loops.advance(states, moves, active, features)]
        if not len(active):
            break
    else:
        raise GraphparseError(f"the {machine.system.framework} system allows endless parses")

    tags: Tags = {}
    for tag, labels in scorer.inventory.tags.items():
        best = _to_numpy(scorer.tag_scores(tag, words)).argmax(1).tolist()
        tags[tag] = [labels[number] for number in best]
    spans = itertools.pairwise([0, *words.lengths.cumsum().tolist()])
    own_tags = ({tag: tags[tag][start:end] for tag in tags} for start, end in spans)
    return machine.skeletons(states, own_tags)


def _best_moves(
    scorer: Scorer, words: Words, states: States, active: Integers, features: Integers
) -> Integers:
    """(3, states): the best legal action of each state, then its best label, then its pointer.

    An action none of whose labels is legal is vetoed, and its state tries again at the next step.
    """
    machine = scorer.machine
    moves = np.full((3, len(active)), NONE)
    actions, labels, pointers = moves
    seen = scorer.forward(words, active, features)
    scores = _to_numpy(scorer.actions(seen.hidden))
    machine.loops.choose_actions(states, active, scorer.learnt_actions, scores, actions)
    taken = set(actions.tolist())
    if NONE in taken:
        raise GraphparseError(f"the {machine.system.framework} system allows no action in a state")

    for action in taken & scorer.choices.keys():
        rows = (actions == action).nonzero()[0]
        scores, best = _to_numpy(scorer.label_scores(action, seen.only(rows))), np.empty_like(rows)
        choices = scorer.choices[action]
        machine.loops.choose_labels(states, active[rows], action, choices, scores, best)
        labels[rows] = best
        if len(rows := rows[machine.points[best]]):
            scores = _to_numpy(scorer.pointer_scores(action, seen.only(rows), labels[rows]))
            pointers[rows] = scores.argmax(1) + 1
    return moves


def _to_numpy(scores: Tensor) -> Scores:
    return scores.float().cpu().numpy()
