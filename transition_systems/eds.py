"""Elementary Dependency Structures: nodes over spans of characters, created at their head words.

NODE-START creates a node at the token in front and may point at the word where its span starts.
NODE-END points at the word where it ends, for a node that is not simply that token. A quantifier
over a long phrase is thus created at its noun, next to the only node that it has an edge to.
"""

import bisect
import functools
import json
import re
from typing import Any, ClassVar

from graphparse.errors import GraphparseError
from graphparse.graph import Graph, Node, Span, Value
from graphparse.transition_systems import state as ops
from graphparse.transition_systems.actions import (
    DROP,
    LEFT_EDGE,
    NODE,
    NODE_END,
    NONE,
    REDUCE,
    Action,
    Move,
)
from graphparse.transition_systems.compilation import compilable
from graphparse.transition_systems.labels import Label
from graphparse.transition_systems.lists import (
    LIST_ACTIONS,
    TOP,
    TOP_KIND,
    ListSystem,
    can_yield_node,
    fills_role,
    list_allows,
    list_allows_label,
    move_in_lists,
)
from graphparse.transition_systems.oracle import anchored_oracle
from graphparse.transition_systems.skeleton import Arc, Skeleton, Vertex
from graphparse.transition_systems.state import ROOT, State

_PARTS_OF_SPEECH = "nvajrscpqxu"
_PART_OF_SPEECH = re.compile(rf"_([{_PARTS_OF_SPEECH}])(?:_|$)")


class EdsSystem(ListSystem):
    """Graphs with one top, connected or not. A node's label is its predicate and its constant."""

    actions: ClassVar = LIST_ACTIONS | {
        DROP: Action("DROP"),
        NODE: Action("NODE-START", labelled=True, lexical=True),
        NODE_END: Action("NODE-END", labelled=True),
    }
    spare_labels: ClassVar = {LEFT_EDGE: [TOP], NODE: [Label("unknown")]}
    compiled = True
    oracle = staticmethod(anchored_oracle)

    def lower(self, graph: Graph) -> Skeleton:
        if len(graph.tops) != 1 or not graph.tokens:
            raise GraphparseError("an EDS needs its sentence and exactly one top")
        spans = {node: _span(node) for node in graph.nodes}
        words = {node: _words(graph, span) for node, span in spans.items()}
        places = _places(words)
        order = sorted(graph.nodes, key=lambda n: (places[n], words[n][1] - words[n][0], n.label))
        number = {node: len(graph.tokens) + rank for rank, node in enumerate(order, 1)}
        skeleton = Skeleton(arcs=[Arc(ROOT, number[graph.tops[0]], TOP)])
        for node in order:
            (first, last), anchor = words[node], places[node][0]
            label = _label(node, graph.tokens[anchor - 1].form)
            label = label._replace(points=first != anchor or not _is_lexical(node))
            end_label = _end_label(node, spans[node], first, last, last != anchor)
            skeleton.vertices.append(Vertex(NODE, label, anchor, first, last, end_label))
        for edge in sorted(graph.edges, key=lambda edge: edge.labels):
            skeleton.arcs.append(Arc(number[edge.source], number[edge.target], Label(edge.label)))
        return skeleton

    def lift(self, skeleton: Skeleton, sentence: Graph) -> None:
        tokens, nodes = sentence.tokens, []
        forms = [token.form for token in tokens]
        for _, label, anchor, first, last, end_label, _ in skeleton.vertices:
            predicate, constant = _spell(label or TOP, forms, anchor - 1)
            start, end = tokens[first - 1].start, tokens[last - 1].end
            properties: dict[str, Value] = {} if constant is None else {"carg": constant}
            if end_label and end_label.text:
                before, after, others = _details(end_label.text)
                if 0 <= start + before <= end + after <= len(sentence.text):
                    start, end = start + before, end + after
                properties |= others
            nodes.append(
                sentence.add_node(predicate, anchors=((start, end),), properties=properties)
            )
        offset = len(tokens) + 1
        for source, target, role, _, _, confidence in skeleton.arcs:
            if source == ROOT:
                sentence.tops.append(nodes[target - offset])
            else:
                edge = sentence.add_edge(nodes[source - offset], nodes[target - offset], role.text)
                edge.confidence = confidence

    def label_kind(self, label: Label) -> int:
        if label == TOP:
            return TOP_KIND
        if " " in label.text:
            return TOP_KIND + 1
        found = _PART_OF_SPEECH.search(label.suffix if label.words else label.text[1:])
        return TOP_KIND + 2 + _PARTS_OF_SPEECH.index(found[1]) if found else 0

    @staticmethod
    @compilable
    def is_legal(state: State, action: int) -> bool:
        front, counts = ops.in_buffer(state, 0), state.counts
        if ops.is_token(state, front):
            if action == DROP:  # The last word yields a node if no other has.
                return bool(front < counts.tokens or counts.nodes > counts.tokens + 1)
            return action == NODE and can_yield_node(state)
        if action == NODE_END:
            return front != ROOT and bool(counts.last_action == NODE)
        # There is one top, and the last node in play cannot leave before there is.
        if front == ROOT and action == LEFT_EDGE and state.nodes[ROOT].children:
            return False
        if front == ROOT and action == REDUCE and not state.nodes[ROOT].children:
            return bool(counts.stack > 1)
        return list_allows(state, action)

    @staticmethod
    @compilable
    def is_legal_label(state: State, action: int, label: int) -> bool:
        if action in (NODE, NODE_END):
            return True
        return list_allows_label(state, action, label) and not fills_role(state, action, label)

    @staticmethod
    @compilable
    def apply(state: State, move: Move) -> None:
        front = ops.in_buffer(state, 0)
        if move.action == NODE:
            node = ops.add_node(state, NODE, move.label, front)
            if move.pointer != NONE:
                state.nodes[node].start = min(move.pointer, front)
        elif move.action == NODE_END:
            state.nodes[front].end_label = move.label
            state.nodes[front].end = max(move.pointer, state.nodes[front].anchor)
        else:
            move_in_lists(state, move)


def _span(node: Node) -> Span:
    if not node.anchors:
        raise GraphparseError(f"the node {node.label} has no span")
    return min(start for start, _ in node.anchors), max(end for _, end in node.anchors)


def _words(graph: Graph, span: Span) -> tuple[int, int]:
    """The first and last token (from 1) that `span` touches, or twice the next one."""
    first = bisect.bisect_right(graph.tokens, span[0], key=lambda token: token.end) + 1
    last = bisect.bisect_left(graph.tokens, span[1], key=lambda token: token.start)
    first = min(first, len(graph.tokens))
    return first, max(first, last)


def _is_lexical(node: Node) -> bool:
    return (node.label or "").startswith("_") or "carg" in node.properties


def _places(words: dict[Node, tuple[int, int]]) -> dict[Node, tuple[int, int]]:
    """The word at which each node is created, and how many nodes there it builds on.

    An abstract node follows its last argument that lies in its span.
    """
    places = {node: (first, int(not _is_lexical(node))) for node, (first, _) in words.items()}
    abstract = [node for node in words if not _is_lexical(node)]
    for _ in range(4):  # Chains are short, and a cycle must not go on for ever.
        for node in abstract:
            for edge in sorted(node.outgoing, key=lambda edge: edge.labels):
                word, height = places[edge.target]
                if words[node][0] <= word <= words[node][1]:
                    places[node] = word, height + 1
    return places


def _label(node: Node, form: str) -> Label:
    predicate = node.label or ""
    if "carg" in node.properties:
        return Label.relate(f"{predicate} {node.properties['carg']}", form, f"{predicate} ")
    return Label.relate(predicate, form, "_")


def _spell(label: Label, forms: list[str], index: int) -> tuple[str, str | None]:
    """The predicate and the constant, if there is one."""
    value = label.fill(forms, index)
    if " " not in label.text:
        return value, None
    predicate, _, constant = value.partition(" ")
    return predicate, constant


def _end_label(node: Node, span: Span, first: int, last: int, points: bool) -> Label | None:
    """What NODE-END must say: how far the span's ends are from its tokens', and any properties."""
    tokens = node.graph.tokens
    properties = {name: value for name, value in node.properties.items() if name != "carg"}
    details = span[0] - tokens[first - 1].start, span[1] - tokens[last - 1].end, properties
    if any(details):
        return Label(json.dumps(details), points=points)
    return Label("", points=True) if points else None


@functools.lru_cache(maxsize=4096)
def _details(text: str) -> Any:
    return json.loads(text)
