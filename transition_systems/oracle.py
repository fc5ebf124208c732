"""The one oracle module: which action brings a state closer to its gold graph.

`stack_oracle` serves systems that join the top two nodes of the stack and reorder with SWAP;
`list_oracle` and `anchored_oracle` serve those that join the stack to the buffer and use PASS.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from graphparse.transition_systems import actions
from graphparse.transition_systems.actions import NONE, Move
from graphparse.transition_systems.compilation import compilable
from graphparse.transition_systems.labels import Label
from graphparse.transition_systems.skeleton import PRIMARY, REMOTE, Skeleton, Vertex
from graphparse.transition_systems.state import (
    ON_STACK,
    ROOT,
    Records,
    State,
    in_buffer,
    is_token,
    on_stack,
    record_type,
)

_VERTEX = record_type(
    "action label anchor start end end_label"
    " node"  # Its number in the state, once it exists.
    " missing missing_primary"  # Arcs still to build: all that touch it, and primary ones from it.
    " first_in first_out"
)
_ARC = record_type("source target label pointer kind built next_in next_out")


class Gold(NamedTuple):
    """A skeleton in arrays, with a record of how much of it has been built."""

    vertices: Records
    arcs: Records


def make_gold(skeleton: Skeleton, tokens: int, numbers: Mapping[Label | None, int]) -> Gold:
    """Index `skeleton` for the oracle. `numbers` gives each label's number, and NONE for None."""
    vertices = [Vertex(NONE)] * (tokens + 1) + skeleton.vertices
    missing, primary = [0] * len(vertices), [0] * len(vertices)
    first_in, first_out = [NONE] * len(vertices), [NONE] * len(vertices)
    arcs = []
    # Linked from the back, so that parallel arcs are built in the skeleton's order.
    for index, (source, target, label, pointer, kind, _) in enumerate(reversed(skeleton.arcs)):
        links = first_in[target], first_out[source]
        arcs.append((source, target, numbers[label], pointer, kind, False, *links))
        first_in[target] = first_out[source] = index
        missing[source] += 1
        missing[target] += 1
        primary[source] += kind == PRIMARY
    progress = zip(missing, primary, first_in, first_out, strict=True)
    rows = [
        (action, numbers[label], *words, numbers[end_label], i if i <= tokens else NONE, *rest)
        for i, ((action, label, *words, end_label, _), rest) in enumerate(
            zip(vertices, progress, strict=True)
        )
    ]
    return Gold(np.array(rows, _VERTEX), np.array(arcs, _ARC))


@compilable
def note_progress(state: State, gold: Gold, move: Move, old_edges: int) -> None:
    """Tick off in `gold` what `move` has just added to a state that had `old_edges` edges."""
    if move.vertex != NONE:
        gold.vertices[move.vertex].node = state.counts.nodes - 1
        state.nodes[state.counts.nodes - 1].gold = move.vertex
    for edge in range(old_edges, state.counts.edges):
        built = state.edges[edge]
        index = missing_arc(state, gold, built.source, built.target, built.label)
        if index != NONE:
            arc = gold.arcs[index]
            arc.built = True
            gold.vertices[arc.source].missing -= 1
            gold.vertices[arc.target].missing -= 1
            gold.vertices[arc.source].missing_primary -= int(arc.kind == PRIMARY)


@compilable
def missing_arc(state: State, gold: Gold, source: int, target: int, label: int) -> int:
    """The first unbuilt gold arc between two nodes with `label` (any, if NONE), or NONE."""
    if source == NONE or target == NONE:
        return NONE
    index = int(gold.vertices[state.nodes[target].gold].first_in)
    while index != NONE:
        arc = gold.arcs[index]
        joins = not arc.built and arc.source == state.nodes[source].gold
        if joins and label in (NONE, arc.label):
            break
        index = arc.next_in
    return index


@compilable
def is_complete(state: State, gold: Gold, node: int) -> bool:
    """Whether `node` is not the root and has all its gold edges."""
    return bool(node > ROOT and gold.vertices[state.nodes[node].gold].missing == 0)


@compilable
def edge_between(state: State, gold: Gold, left: int, right: int) -> Move:
    """The move that builds an edge now due between two nodes, or one whose action is NONE."""
    for source, target, plain, remote in (
        (left, right, actions.RIGHT_EDGE, actions.RIGHT_REMOTE),
        (right, left, actions.LEFT_EDGE, actions.LEFT_REMOTE),
    ):
        index = missing_arc(state, gold, source, target, NONE)
        if index != NONE and _is_due(gold, index):
            arc = gold.arcs[index]
            return Move(remote if arc.kind == REMOTE else plain, arc.label, arc.pointer, NONE)
    return _only(NONE)


@compilable
def stack_oracle(state: State, gold: Gold) -> Move:
    """The next move: an edge, else a reduction, a new node, a swap towards an edge, or a shift."""
    top, below = on_stack(state, 0), on_stack(state, 1)
    move = edge_between(state, gold, below, top)
    if move.action != NONE:
        return move
    if is_complete(state, gold, below):
        return _only(actions.REDUCE_1)
    if is_complete(state, gold, top):
        return _only(actions.REDUCE)
    move = _new_neighbour(state, gold, top)
    if move.action != NONE:
        return move
    if _has_edge_into_stack(state, gold, top) or _is_buried(state, gold, below):
        return _only(actions.SWAP)
    if _empty_node_is_next(state, gold):
        return Move(actions.NODE, NONE, NONE, state.counts.nodes)
    return _only(actions.SHIFT if state.counts.buffer else actions.FINISH)


@compilable
def list_oracle(state: State, gold: Gold) -> Move:
    """The next move: an edge, else a reduction, a pass towards an edge, or a shift."""
    top, front = on_stack(state, 0), in_buffer(state, 0)
    loop = missing_arc(state, gold, front, front, NONE)
    if loop != NONE:
        return Move(actions.SELF_EDGE, gold.arcs[loop].label, NONE, NONE)
    move = edge_between(state, gold, top, front)
    if move.action != NONE:
        return move
    if is_complete(state, gold, top):
        return _only(actions.REDUCE)
    if _has_edge_into_stack(state, gold, front):
        return _only(actions.PASS)
    return _only(actions.FINISH if front == ROOT else actions.SHIFT)


@compilable
def anchored_oracle(state: State, gold: Gold) -> Move:
    """`list_oracle` for graphs whose nodes are created at tokens, in the skeleton's order."""
    front = in_buffer(state, 0)
    fields = state.nodes[front]
    if not is_token(state, front):
        vertex = gold.vertices[fields.gold]
        if vertex.end_label != fields.end_label:
            return Move(actions.NODE_END, vertex.end_label, vertex.end, NONE)
        return list_oracle(state, gold)
    following = state.counts.nodes
    if following == len(gold.vertices) or gold.vertices[following].anchor != front:
        return _only(actions.DROP)
    vertex = gold.vertices[following]
    if vertex.end_label == NONE and vertex.end > fields.end:
        return _only(actions.MERGE)
    return Move(vertex.action, vertex.label, vertex.start, following)


@compilable
def _only(action: int) -> Move:
    return Move(action, NONE, NONE, NONE)  # Compiled code cannot use a named tuple's defaults.


@compilable
def _is_due(gold: Gold, index: int) -> bool:
    arc = gold.arcs[index]
    return bool(not arc.built and gold.vertices[arc.target].missing_primary == 0)


@compilable
def _has_edge_into_stack(state: State, gold: Gold, node: int) -> bool:
    vertex = gold.vertices[state.nodes[node].gold]
    for incoming in (True, False):
        index = vertex.first_in if incoming else vertex.first_out
        while index != NONE:
            arc = gold.arcs[index]
            other = gold.vertices[arc.source if incoming else arc.target].node
            if _is_due(gold, index) and other != node and state.nodes[other].place == ON_STACK:
                return True
            index = arc.next_in if incoming else arc.next_out
    return False


@compilable
def _new_neighbour(state: State, gold: Gold, node: int) -> Move:
    """The move that creates an implicit child of `node`, or its primary parent."""
    vertex = gold.vertices[state.nodes[node].gold]
    index = vertex.first_out
    while index != NONE:
        arc = gold.arcs[index]
        child = gold.vertices[arc.target]
        if arc.kind == PRIMARY and child.node == NONE and child.action == actions.IMPLICIT:
            return Move(actions.IMPLICIT, arc.label, NONE, arc.target)
        index = arc.next_out
    index = vertex.first_in
    while index != NONE:
        arc = gold.arcs[index]
        if arc.kind == PRIMARY and gold.vertices[arc.source].node == NONE and _is_due(gold, index):
            return Move(actions.NODE, arc.label, NONE, arc.source)
        index = arc.next_in
    return _only(NONE)


@compilable
def _is_buried(state: State, gold: Gold, node: int) -> bool:
    """Whether `node` has just got its last child, which stays on top of it, and has work to do."""
    return node > ROOT and (
        _has_edge_into_stack(state, gold, node) or _new_neighbour(state, gold, node).action != NONE
    )


@compilable
def _empty_node_is_next(state: State, gold: Gold) -> bool:
    """Whether a node anchored after the last word shifted comes before the buffer's front."""
    following = state.counts.nodes
    if state.counts.buffer > state.counts.tokens - state.counts.last_word:
        return False  # Swapped or new nodes are waiting in front of the next word.
    if following == len(gold.vertices) or gold.vertices[following].anchor == NONE:
        return False
    return bool(gold.vertices[following].anchor == state.counts.last_word)
