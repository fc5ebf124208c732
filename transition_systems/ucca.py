"""UCCA: units are built bottom-up on the stack, and SWAP brings discontinuous ones together.

A unit over a single token is that token. The tokens of any other unit hang from it by `Terminal`.
"""

from collections.abc import Iterable
from typing import ClassVar

from graphparse import ucca
from graphparse.errors import GraphparseError
from graphparse.graph import Graph, Node, Token
from graphparse.transition_systems import state as ops
from graphparse.transition_systems.actions import (
    FINISH,
    IMPLICIT,
    LEFT_EDGE,
    LEFT_REMOTE,
    NODE,
    NONE,
    REDUCE,
    REDUCE_1,
    RIGHT_EDGE,
    RIGHT_REMOTE,
    SHIFT,
    SWAP,
    Action,
    Move,
)
from graphparse.transition_systems.compilation import compilable
from graphparse.transition_systems.labels import Label
from graphparse.transition_systems.oracle import stack_oracle
from graphparse.transition_systems.skeleton import PRIMARY, REMOTE, Arc, Skeleton, Vertex
from graphparse.transition_systems.stack import ends_of, move_on_stack, stack_allows
from graphparse.transition_systems.state import ROOT, State
from graphparse.transition_systems.system import System
from graphparse.ucca import rules, token_type

TERMINAL = Label("Terminal")

# A label's kind is three sets of bits: its categories, and those that it rules out among the
# edges beside it and among the edges of its child.
_BIT = {name: 1 << i for i, name in enumerate(["Terminal", *"UFPSCHADEGLNQRT"])}
_WIDTH = len(_BIT)
_IS_TERMINAL, _IS_U = _BIT["Terminal"], _BIT["U"]
_IS_RELATION = _BIT["P"] | _BIT["S"]
_IS_CENTRE = _IS_TERMINAL | _BIT["C"] | _BIT["H"]
_NOT_AT_ROOT, _NOT_REMOTE = 1 << 3 * _WIDTH, 2 << 3 * _WIDTH
_WORD, _PUNCTUATION = 4, 5  # Kinds of token. A unit's kind, 0 to 3, says how sure its head is.


class UccaSystem(System):
    """Any UCCA graph but its linkage nodes. Every unit gets one primary parent, and no cycle."""

    actions: ClassVar = {
        SHIFT: Action("SHIFT"),
        REDUCE: Action("REDUCE"),
        REDUCE_1: Action("REDUCE-1"),
        NODE: Action("NODE", labelled=True),
        IMPLICIT: Action("IMPLICIT", labelled=True),
        LEFT_EDGE: Action("LEFT-EDGE", labelled=True),
        RIGHT_EDGE: Action("RIGHT-EDGE", labelled=True),
        LEFT_REMOTE: Action("LEFT-REMOTE", labelled=True),
        RIGHT_REMOTE: Action("RIGHT-REMOTE", labelled=True),
        SWAP: Action("SWAP"),
        FINISH: Action("FINISH"),
    }
    spare_labels: ClassVar = {action: [Label("H")] for action in (NODE, LEFT_EDGE, RIGHT_EDGE)}
    compiled = True
    oracle = staticmethod(stack_oracle)

    def lower(self, graph: Graph) -> Skeleton:
        if graph.tokens and not graph.edges and not any(top.tokens for top in graph.tops):
            raise GraphparseError("it has no annotation")
        skeleton = Skeleton()
        units = [node for node in graph.nodes if not ucca.is_linkage(node)]
        number = dict.fromkeys(graph.tops[:1], ROOT)
        worded = _units_with_tokens(units)
        for unit in units:
            if unit not in number and len(unit.tokens) == 1 and not unit.outgoing:
                number[unit] = unit.tokens[0] + 1
                continue
            if unit not in number:
                skeleton.vertices.append(Vertex(NODE if unit in worded else IMPLICIT))
                number[unit] = len(graph.tokens) + len(skeleton.vertices)
            skeleton.arcs += [
                Arc(number[unit], i + 1, TERMINAL, NONE, PRIMARY) for i in unit.tokens
            ]
        for edge in sorted(graph.edges, key=lambda edge: edge.remote):
            if edge.source in number and edge.target in number:
                label, kind = (
                    Label("+".join(sorted(edge.labels))),
                    REMOTE if edge.remote else PRIMARY,
                )
                skeleton.arcs.append(
                    Arc(number[edge.source], number[edge.target], label, NONE, kind)
                )
        # Some published sentences leave a dash out of the graph, which is no reason to lose them.
        loose = set(range(len(graph.tokens))).difference(*(unit.tokens for unit in units))
        skeleton.arcs += [Arc(ROOT, i + 1, Label("U"), NONE, PRIMARY) for i in sorted(loose)]
        return skeleton

    def lift(self, skeleton: Skeleton, sentence: Graph) -> None:
        tokens = len(sentence.tokens)
        below: list[list[Arc]] = [[] for _ in range(1 + tokens + len(skeleton.vertices))]
        for arc in skeleton.arcs:
            below[arc.source].append(arc)
        units = {ROOT: sentence.add_node(top=True)}
        order = [ROOT]
        for parent in order:
            for arc in below[parent]:
                if arc.kind == PRIMARY and arc.label != TERMINAL:
                    own = (arc.target - 1,) if arc.target <= tokens else ()
                    units[arc.target] = sentence.add_node(tokens=own)
                    order.append(arc.target)
        for source, target, label, _, kind, confidence in skeleton.arcs:
            if label == TERMINAL:
                units[source].tokens = tuple(sorted((*units[source].tokens, target - 1)))
            else:
                edge = sentence.add_edge(units[source], units[target], *label.text.split("+"))
                edge.confidence = confidence
                if kind == REMOTE:
                    edge.attributes["remote"] = True

    def essence(self, graph: Graph) -> Graph:
        graph = graph.copy()
        for node in [node for node in graph.nodes if ucca.is_linkage(node)]:
            graph.remove_node(node)
        for node in graph.nodes:
            node.properties, node.spans = {}, ()
        for edge in graph.edges:
            edge.attributes = {"remote": True} if edge.remote else {}
        return graph

    def label_kind(self, label: Label) -> int:
        names = set(label.text.split("+"))
        beside = names & rules.AT_MOST_ONE_OUTGOING
        beside = beside.union(*(rules.EXCLUDED_SIBLINGS.get(name, ()) for name in names))
        inside = (other for name in names for other in rules.EXCLUDED_CHILDREN.get(name, ()))
        return (
            _bits(names)
            | _bits(beside) << _WIDTH
            | _bits(inside) << 2 * _WIDTH
            | _NOT_AT_ROOT * (not names <= rules.ROOT_CHILDREN)
            | _NOT_REMOTE * bool(names & rules.NEVER_REMOTE)
        )

    def token_kind(self, token: Token) -> int:
        return _PUNCTUATION if token_type(token) == "Punctuation" else _WORD

    @staticmethod
    @compilable
    def is_legal(state: State, action: int) -> bool:
        top = ops.on_stack(state, 0)
        if action in (REDUCE, REDUCE_1):
            node = ops.on_stack(state, int(action == REDUCE_1))
            return node > ROOT and _primary_edge(state, node) != NONE
        if action == NODE:
            # Two loose tokens can be joined only by a new unit, so the limit spares tokens.
            has_room = ops.has_room_for_node(state) or ops.is_token(state, top)
            return top != ROOT and has_room and _primary_edge(state, top) == NONE
        if action == IMPLICIT:
            return ops.has_room_for_node(state) and not ops.is_token(state, top)
        parent, child = ends_of(state, action)
        if child == NONE and parent == NONE:
            return stack_allows(state, action)
        if parent == NONE or child <= ROOT or ops.is_token(state, parent):
            return False
        primary = _primary_edge(state, child)
        if _is_remote(action):
            fits = ops.has_room_for_edge(state) and not _kind_of(state, primary) & _IS_TERMINAL
        else:
            fits = primary == NONE and state.nodes[parent].made_by != IMPLICIT
        return fits and (ops.is_token(state, child) or not ops.has_ancestor(state, parent, child))

    @staticmethod
    @compilable
    def is_legal_label(state: State, action: int, label: int) -> bool:
        parent, child = _ends(state, action)
        if state.label_kinds[label] & _IS_TERMINAL:
            # Such a token has no unit of its own that a remote edge could reach.
            alone = ops.is_token(state, child) and state.nodes[child].parents == 0
            return alone and not _is_remote(action)
        return not _is_remote(action) or ops.find_edge(state, parent, child, label) == NONE

    @staticmethod
    @compilable
    def is_advisable(state: State, action: int, label: int) -> bool:
        parent, child = _ends(state, action)
        kind = state.label_kinds[label]
        is_mark = state.nodes[child].kind == _PUNCTUATION
        if ops.is_token(state, child) and not kind & _IS_TERMINAL and is_mark != bool(kind & _IS_U):
            return False
        if (parent == ROOT and kind & _NOT_AT_ROOT) or (_is_remote(action) and kind & _NOT_REMOTE):
            return False
        beside, inside = _categories(state, parent), _categories(state, child)
        return not (kind >> _WIDTH & beside or kind >> 2 * _WIDTH & inside)

    @staticmethod
    @compilable
    def apply(state: State, move: Move) -> None:
        parent, child = _ends(state, move.action)
        if move.action == NODE:
            parent = ops.add_node(state, NODE, NONE, state.nodes[child].start)
        elif move.action == IMPLICIT:
            child = ops.add_node(state, IMPLICIT, NONE, state.nodes[parent].anchor)
        elif child == NONE:
            move_on_stack(state, move.action)
            return
        kind = REMOTE if _is_remote(move.action) else PRIMARY
        ops.add_edge(state, parent, child, move.label, NONE, kind)
        if kind == PRIMARY and move.action != IMPLICIT and parent != ROOT:
            ops.widen(state, parent, child)
            _update_head(state, parent, child, state.label_kinds[move.label])


def _bits(names: Iterable[str]) -> int:
    return sum({_BIT.get(name, 0) for name in names})


def _units_with_tokens(units: list[Node]) -> set[Node]:
    """The units that have a token somewhere below them, and so can be built bottom-up."""
    pending = [unit for unit in units if unit.tokens]
    found = set(pending)
    while pending:
        edge = ucca.primary_edge(pending.pop())
        if edge and edge.source not in found:
            found.add(edge.source)
            pending.append(edge.source)
    return found


@compilable
def _is_remote(action: int) -> bool:
    return action in (LEFT_REMOTE, RIGHT_REMOTE)


@compilable
def _ends(state: State, action: int) -> tuple[int, int]:
    """The parent and child of the edge that `action` builds; NONE for one yet to be created."""
    if action == NODE:
        return NONE, ops.on_stack(state, 0)
    if action == IMPLICIT:
        return ops.on_stack(state, 0), NONE
    return ends_of(state, action)


@compilable
def _primary_edge(state: State, node: int) -> int:
    edge = int(state.nodes[node].last_in)
    while edge != NONE and state.edges[edge].kind != PRIMARY:
        edge = state.edges[edge].previous_in
    return edge


@compilable
def _kind_of(state: State, edge: int) -> int:
    return int(state.label_kinds[state.edges[edge].label])


@compilable
def _categories(state: State, unit: int) -> int:
    """The categories on the edges from `unit`."""
    found, edge = 0, state.nodes[unit].last_out
    while edge != NONE:
        found |= _kind_of(state, edge)
        edge = state.edges[edge].previous_out
    return found & (1 << _WIDTH) - 1


@compilable
def _update_head(state: State, parent: int, child: int, kind: int) -> None:
    """Anchor a unit at the word of its main relation, else of its first centre or other child."""
    rank = 3 if kind & _IS_RELATION else 2 if kind & _IS_CENTRE else 0 if kind & _IS_U else 1
    if rank > state.nodes[parent].kind:
        state.nodes[parent].kind, state.nodes[parent].anchor = rank, state.nodes[child].anchor
