"""A system together with a numbering of labels: what the oracle and the decoder drive."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import exp
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.sentences import check_length
from graphparse.transition_systems.actions import NONE
from graphparse.transition_systems.labels import Label
from graphparse.transition_systems.loops import States, clear, loops_for, state_at
from graphparse.transition_systems.oracle import make_gold
from graphparse.transition_systems.skeleton import Arc, Skeleton, Tags, Vertex
from graphparse.transition_systems.state import (
    COUNTERS,
    EDGE_FIELDS,
    NODE_FIELDS,
    Integers,
    edge_limit,
    node_limit,
    step_limit,
)
from graphparse.transition_systems.system import System

_VERTEX_FIELDS = itemgetter(
    *map(
        (NODE_FIELDS.names or ()).index,
        ["made_by", "label", "anchor", "start", "end", "end_label", "score"],
    )
)


class UnderivableError(GraphparseError):
    """A gold graph that the system's actions cannot build."""


class Derivation(NamedTuple):
    """The oracle's steps for one graph, and the skeleton that they built."""

    moves: Integers  # (steps, 3): action, label, pointer
    legal: NDArray[np.bool_]  # (steps, actions)
    features: NDArray[np.int16]  # (steps, features)
    built: Skeleton


class Machine:
    """Lays out states for `system`, runs its oracle, and reads skeletons off finished states."""

    def __init__(self, system: System, labels: Sequence[Label]) -> None:
        self.system = system
        self.labels = list(labels)
        self.numbers: dict[Label | None, int] = {label: i for i, label in enumerate(labels)}
        self.numbers[None] = NONE
        self.actions = np.array(sorted(system.actions))
        self.action_count = max(system.actions) + 1
        self.loops = loops_for(type(system), system.compiled)
        # One more entry each, for NONE to index.
        self.points = np.array([*(label.points for label in labels), False])
        self._label_kinds = np.array([*map(system.label_kind, labels), 0])
        self._label_or_none = [*labels, None]

        probe = state_at(self._allocate([Graph(["word"])]), 0)
        clear(probe)
        system.start(probe)
        self.feature_groups = [len(group) for group in system.features(probe)]

    @classmethod
    def for_skeletons(
        cls, system: System, skeletons: Iterable[Skeleton], known: Sequence[Label] = ()
    ) -> "Machine":
        """A machine that numbers the `known` labels, then those of `skeletons` by frequency."""
        counts = Counter(label for skeleton in skeletons for label in skeleton.labels())
        counts.update(label for labels in system.spare_labels.values() for label in labels)
        used = sorted(counts, key=lambda label: (-counts[label], label))
        return cls(system, [*dict.fromkeys([*known, *used])])

    def begin(self, sentences: Sequence[Graph]) -> tuple[States, Integers]:
        """The initial states of `sentences`, and a row of features for each."""
        states = self._allocate(sentences)
        features = np.empty((len(sentences), sum(self.feature_groups)), np.int64)
        self.loops.begin(states, features)
        return states, features

    def derive(self, sentence: Graph, skeleton: Skeleton) -> Derivation:
        """Build `skeleton` with the oracle, under the preconditions that bind the decoder."""
        check_length(sentence)
        tokens = len(sentence.tokens)
        states, first_row = self.begin([sentence])
        gold = make_gold(skeleton, tokens, self.numbers)
        room = 2 * step_limit(tokens)
        moves, legal = np.empty((room, 3), np.int64), np.zeros((room, self.action_count), bool)
        features = np.empty((room, first_row.shape[1]), np.int64)
        steps = self.loops.derive(states, gold, self.actions, moves, legal, features)
        if not states.counts[0].finished:
            refused = self.describe(*moves[min(steps, room - 1)])
            raise UnderivableError(f"step {steps + 1}, {refused}, is not allowed")
        if not gold.arcs["built"].all() or (gold.vertices["node"] == NONE).any():
            raise UnderivableError("the oracle finished without building all of the graph")
        moves = moves[:steps].copy()
        moves[~self.points[moves[:, 1]], 2] = NONE
        # The limit on tokens keeps word numbers within 16 bits; other values are clipped anyway.
        rows = features[:steps].clip(max=np.iinfo(np.int16).max).astype(np.int16)
        built = self.skeleton(states, 0, skeleton.tags)
        return Derivation(moves, legal[:steps].copy(), rows, built)

    def describe(self, action: int, label: int, pointer: int) -> str:
        """A move as people write it, such as `RIGHT-EDGE obl:{word} @4`."""
        parts = [self.system.actions[action].name]
        if label != NONE:
            parts.append(str(self.labels[label]))
        if self.points[label]:
            parts.append(f"@{pointer}")
        return " ".join(filter(None, parts))

    def skeleton(self, states: States, number: int, tags: Tags, scored: bool = False) -> Skeleton:
        """What a state has built, with `tags`, and if it is `scored` with confidences."""
        labels, known = self._label_or_none, self.labels
        tokens, nodes, edges = states.counts.item(number)[:3]
        first_node, first_edge = states.node_offsets.item(number), states.edge_offsets.item(number)
        made = states.nodes[first_node + tokens + 1 : first_node + nodes].tolist()
        built = states.edges[first_edge : first_edge + edges].tolist()
        new = tuple.__new__  # Twice as fast as a named tuple's own constructor.
        return Skeleton(
            [
                new(
                    Vertex,
                    (by, labels[i], anchor, start, end, labels[j], exp(score) if scored else None),
                )
                for by, i, anchor, start, end, j, score in map(_VERTEX_FIELDS, made)
            ],
            [
                new(Arc, (source, target, known[i], pointer, kind, exp(score) if scored else None))
                for source, target, i, pointer, kind, _, _, score in built
            ],
            tags,
        )

    def _allocate(self, sentences: Sequence[Graph]) -> States:
        tokens = np.array([len(sentence.tokens) for sentence in sentences])
        # Beyond the limits there is room for what finishing may force: a node over each token,
        # and two attaching edges a node. One more record stays blank.
        nodes = node_limit(tokens) + tokens + 1
        node_offsets = np.cumsum([0, *nodes])
        edge_offsets = np.cumsum([0, *(edge_limit(tokens) + 2 * nodes)])
        states = States(
            np.zeros(len(sentences), COUNTERS),
            np.zeros(node_offsets[-1], NODE_FIELDS),
            np.empty(edge_offsets[-1], EDGE_FIELDS),
            np.empty((4, node_offsets[-1]), np.int64),
            node_offsets,
            edge_offsets,
            self._label_kinds,
        )
        states.counts["tokens"] = tokens
        kinds, token_kind = states.nodes["kind"], self.system.token_kind
        if type(self.system).token_kind is System.token_kind:
            return states
        for sentence, root in zip(sentences, node_offsets.tolist(), strict=False):
            kinds[root + 1 : root + 1 + len(sentence.tokens)] = [*map(token_kind, sentence.tokens)]
        return states
