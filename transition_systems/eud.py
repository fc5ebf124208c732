"""Enhanced Universal Dependencies: any graph in which the root reaches every node.

A node is reduced only when another node still in play reaches it. That holds for all reduced
nodes from then on, and in the end only the root is in play, so every graph is connected.
"""

from typing import ClassVar

from graphparse.errors import GraphparseError
from graphparse.graph import Edge, Graph, Node
from graphparse.transition_systems import state as ops
from graphparse.transition_systems.actions import (
    FINISH,
    LEFT_EDGE,
    NODE,
    NONE,
    REDUCE,
    REDUCE_1,
    RIGHT_EDGE,
    SHIFT,
    SWAP,
    Action,
    Move,
)
from graphparse.transition_systems.compilation import compilable
from graphparse.transition_systems.eud_labels import delexicalise, spell
from graphparse.transition_systems.eud_tree import set_basic_tree
from graphparse.transition_systems.labels import Label
from graphparse.transition_systems.oracle import stack_oracle
from graphparse.transition_systems.skeleton import PLAIN, Arc, Skeleton, Vertex
from graphparse.transition_systems.stack import ends_of, move_on_stack, stack_allows
from graphparse.transition_systems.state import ROOT, State
from graphparse.transition_systems.system import System
from graphparse.transition_systems.ud import COLUMNS, lift_columns, lower_columns

_ROOT_LABEL = Label("root")


class EudSystem(System):
    """Words, empty nodes and labelled edges, with cycles, several roots and parallel edges."""

    actions: ClassVar = {
        SHIFT: Action("SHIFT"),
        REDUCE: Action("REDUCE-0"),
        REDUCE_1: Action("REDUCE-1"),
        LEFT_EDGE: Action("LEFT-EDGE", labelled=True),
        RIGHT_EDGE: Action("RIGHT-EDGE", labelled=True),
        SWAP: Action("SWAP"),
        NODE: Action("NODE"),
        FINISH: Action("FINISH"),
    }
    spare_labels: ClassVar = {RIGHT_EDGE: [_ROOT_LABEL, Label("dep")]}
    tags = COLUMNS
    compiled = True
    oracle = staticmethod(stack_oracle)

    def lower(self, graph: Graph) -> Skeleton:
        number = {node: node.tokens[0] + 1 for node in graph.nodes if node.tokens}
        skeleton = Skeleton(tags=lower_columns(graph))
        for node in graph.empty_nodes:
            skeleton.vertices.append(Vertex(NODE, anchor=node.after or 0))
            number[node] = len(graph.tokens) + len(skeleton.vertices)
        if len(number) < len(graph.nodes):
            raise GraphparseError("a node is neither a word nor an empty node with a position")
        skeleton.arcs += [Arc(ROOT, number[top], _ROOT_LABEL) for top in graph.tops]
        forms = [token.form for token in graph.tokens]
        taken = set()
        for edge in sorted(graph.edges, key=lambda edge: edge.labels):
            label, pointer = delexicalise(edge, forms)
            if (edge.source, edge.target, label) in taken:  # Such as obl:from beside obl:to.
                label, pointer = Label(edge.label), NONE
            taken.add((edge.source, edge.target, label))
            skeleton.arcs.append(Arc(number[edge.source], number[edge.target], label, pointer))
        return skeleton

    def lift(self, skeleton: Skeleton, sentence: Graph) -> None:
        forms = [token.form for token in sentence.tokens]
        lift_columns(skeleton.tags, sentence)
        # Nodes and edges are made directly: `add_node` and `add_edge` would double the time.
        sentence.nodes = nodes = [
            Node(sentence, None, (index,), (), {}, None, None, {}, [], [])
            for index in range(len(forms))
        ]
        for vertex in skeleton.vertices:
            sentence.add_node(after=vertex.anchor)
        for source, target, label, pointer, _, confidence in skeleton.arcs:
            if source == ROOT:
                sentence.tops.append(nodes[target - 1])
                continue
            head, dependent = nodes[source - 1], nodes[target - 1]
            labels = (spell(label, forms, pointer) if label.points else label.text,)
            for earlier in dependent.incoming:
                if earlier.source is head and earlier.labels == labels:
                    break  # Two rules can spell the same label.
            else:
                edge = Edge(head, dependent, labels, {}, {}, confidence)
                sentence.edges.append(edge)
                head.outgoing.append(edge)
                dependent.incoming.append(edge)
        set_basic_tree(sentence.tokens, skeleton)

    def essence(self, graph: Graph) -> Graph:
        graph = graph.copy()
        for node in graph.empty_nodes:
            node.properties = {}
        return graph

    def label_kind(self, label: Label) -> int:
        return label == _ROOT_LABEL

    @staticmethod
    @compilable
    def is_legal(state: State, action: int) -> bool:
        if action in (REDUCE, REDUCE_1):
            node = ops.on_stack(state, int(action == REDUCE_1))
            return node > ROOT and ops.has_ancestor(state, node, NONE)
        if action == NODE:
            # UD's own tools read ids as decimals, and cannot tell 1.10 from 1.1.
            ninth_back = state.nodes[max(state.counts.nodes - 9, ROOT)]
            is_full = ninth_back.made_by == NODE and ninth_back.anchor == state.counts.last_word
            return ops.has_room_for_node(state) and not is_full
        if action in (LEFT_EDGE, RIGHT_EDGE):
            head, dependent = ends_of(state, action)
            if head == NONE or dependent <= ROOT:
                return False
            # The limit leaves the edge that lets the top of the stack be reduced.
            return ops.has_room_for_edge(state) or (
                action == RIGHT_EDGE and not ops.has_ancestor(state, dependent, NONE)
            )
        return stack_allows(state, action)

    @staticmethod
    @compilable
    def is_legal_label(state: State, action: int, label: int) -> bool:
        head, dependent = ends_of(state, action)
        suits_head = bool(state.label_kinds[label]) == (head == ROOT)
        return suits_head and ops.find_edge(state, head, dependent, label) == NONE

    @staticmethod
    @compilable
    def apply(state: State, move: Move) -> None:
        if move.action == NODE:
            ops.add_node(state, NODE, NONE, state.counts.last_word)
        elif move.action in (LEFT_EDGE, RIGHT_EDGE):
            head, dependent = ends_of(state, move.action)
            if state.nodes[dependent].parents == 0:
                ops.widen(state, head, dependent)
            ops.add_edge(state, head, dependent, move.label, move.pointer, PLAIN)
        else:
            move_on_stack(state, move.action)
