"""DM and PSD: any labelled graph over the words, with each word's lemma, tag and frame."""

from collections import defaultdict
from typing import ClassVar

from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.transition_systems import state as ops
from graphparse.transition_systems.actions import NONE, Move
from graphparse.transition_systems.compilation import compilable
from graphparse.transition_systems.labels import Label
from graphparse.transition_systems.lists import (
    LIST_ACTIONS,
    TOP,
    TOP_KIND,
    ListSystem,
    ends_of,
    list_allows,
    list_allows_label,
    move_in_lists,
)
from graphparse.transition_systems.oracle import list_oracle
from graphparse.transition_systems.skeleton import Arc, Skeleton
from graphparse.transition_systems.state import ROOT, State

_NO_FRAME = Label("")
_COLUMNS = ("lemma", "xpos")


class SdpSystem(ListSystem):
    """Any number of tops, singletons and cycles.

    The format has one cell for each ordered pair of words, so a pair gets one edge. Parallel
    edges, which other formats can hold, are learnt as a single label.
    """

    actions: ClassVar = LIST_ACTIONS
    tags = (*_COLUMNS, "frame")
    compiled = True
    oracle = staticmethod(list_oracle)
    is_legal_label = staticmethod(list_allows_label)

    def lower(self, graph: Graph) -> Skeleton:
        number = {node: node.tokens[0] + 1 for node in graph.nodes if node.tokens}
        if len(set(number.values())) < len(graph.nodes):
            raise GraphparseError("each node needs a token of its own")
        names = defaultdict(list)
        for edge in graph.edges:
            names[number[edge.source], number[edge.target]].append(edge.label)
        arcs = [Arc(*pair, Label(" ".join(sorted(labels)))) for pair, labels in names.items()]
        arcs += [Arc(ROOT, number[top], TOP) for top in graph.tops]
        frames: list[Label | None] = [_NO_FRAME] * len(graph.tokens)
        for node in graph.nodes:
            frames[node.tokens[0]] = Label(str(node.properties.get("frame", "")))
        tags = {column: self.column(graph, column) for column in _COLUMNS}
        return Skeleton([], arcs, tags | {"frame": frames})

    def lift(self, skeleton: Skeleton, sentence: Graph) -> None:
        for column in _COLUMNS:
            self.fill_column(sentence, column, skeleton.tags.get(column, ()))
        linked = {word for arc in skeleton.arcs for word in (arc.source, arc.target)}
        nodes = {}
        for index, frame in enumerate(skeleton.tags.get("frame", ())):
            if index + 1 in linked or (frame and frame.text):
                lemma = sentence.tokens[index].properties.get("lemma")
                nodes[index + 1] = node = sentence.add_node(lemma, tokens=(index,))
                if frame and frame.text:
                    node.properties["frame"] = frame.text
        for arc in skeleton.arcs:
            if arc.source == ROOT:
                sentence.tops.append(nodes[arc.target])
            else:
                for name in arc.label.text.split(" "):
                    edge = sentence.add_edge(nodes[arc.source], nodes[arc.target], name)
                    edge.confidence = arc.confidence

    def label_kind(self, label: Label) -> int:
        return TOP_KIND if label == TOP else 0

    @staticmethod
    @compilable
    def is_legal(state: State, action: int) -> bool:
        source, target = ends_of(state, action)
        return list_allows(state, action) and ops.find_edge(state, source, target, NONE) == NONE

    @staticmethod
    @compilable
    def apply(state: State, move: Move) -> None:
        source, target = ends_of(state, move.action)
        if source != NONE:
            ops.widen(state, source, target)
        move_in_lists(state, move)
