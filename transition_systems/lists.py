"""What systems share whose edges join the top of the stack to the front of the buffer.

PASS sets the top aside until the next SHIFT, so the front can reach any earlier node. The root
comes last in the buffer, and its edges mark the tops.
"""

from graphparse.transition_systems import state as ops
from graphparse.transition_systems.actions import (
    DROP,
    FINISH,
    LEFT_EDGE,
    NONE,
    PASS,
    REDUCE,
    RIGHT_EDGE,
    SELF_EDGE,
    SHIFT,
    Action,
    Move,
)
from graphparse.transition_systems.compilation import compilable
from graphparse.transition_systems.features import list_features
from graphparse.transition_systems.labels import Label
from graphparse.transition_systems.skeleton import PLAIN
from graphparse.transition_systems.state import ROOT, State
from graphparse.transition_systems.system import System

TOP = Label("(top)")
TOP_KIND = 1
"""The kind that every list-based system gives `TOP`, and no other label."""
NODES_A_TOKEN = 32

LIST_ACTIONS = {
    SHIFT: Action("SHIFT"),
    REDUCE: Action("REDUCE"),
    PASS: Action("PASS"),
    LEFT_EDGE: Action("LEFT-EDGE", labelled=True),
    RIGHT_EDGE: Action("RIGHT-EDGE", labelled=True),
    SELF_EDGE: Action("SELF-EDGE", labelled=True),
    FINISH: Action("FINISH"),
}


class ListSystem(System):
    """The initial state and the features of a list-based system."""

    features = staticmethod(list_features)

    @staticmethod
    @compilable
    def start(state: State) -> None:
        ops.push_buffer(state, ROOT)
        ops.fill_buffer(state)


@compilable
def ends_of(state: State, action: int) -> tuple[int, int]:
    """The source and target of the edge that `action` builds; both NONE for other actions."""
    top, front = ops.on_stack(state, 0), ops.in_buffer(state, 0)
    if action == LEFT_EDGE:
        return front, top
    if action == RIGHT_EDGE:
        return top, front
    return (front, front) if action == SELF_EDGE else (NONE, NONE)


@compilable
def list_allows(state: State, action: int) -> bool:
    """The preconditions of `LIST_ACTIONS`; False for any other action."""
    at_end = ops.in_buffer(state, 0) == ROOT
    if action == SHIFT:
        return not at_end
    if action == REDUCE:
        return bool(state.counts.stack)
    if action == PASS:
        return bool(state.counts.stack > 1) and not at_end and ops.may_reorder(state)
    if action == FINISH:
        return at_end and not state.counts.stack
    source, target = ends_of(state, action)
    return source != NONE and target > ROOT and (at_end or ops.has_room_for_edge(state))


@compilable
def list_allows_label(state: State, action: int, label: int) -> bool:
    """Only the root's edges are `TOP`, and no edge is built twice."""
    source, target = ends_of(state, action)
    suits_source = (state.label_kinds[label] == TOP_KIND) == (source == ROOT)
    return bool(suits_source) and ops.find_edge(state, source, target, label) == NONE


@compilable
def can_yield_node(state: State) -> bool:
    """Whether the token in front may yield another node. A model that starts to repeat itself
    sees the same features each time, and would go on until the sentence had no room left."""
    earlier = state.nodes[max(state.counts.nodes - NODES_A_TOKEN, ROOT)]
    is_full = earlier.made_by != NONE and earlier.anchor == ops.in_buffer(state, 0)
    return ops.has_room_for_node(state) and not is_full


@compilable
def fills_role(state: State, action: int, label: int) -> bool:
    """Whether the source of the edge that `action` builds already has an edge with `label`."""
    edge = state.nodes[ends_of(state, action)[0]].last_out
    while edge != NONE and state.edges[edge].label != label:
        edge = state.edges[edge].previous_out
    return bool(edge != NONE)


@compilable
def move_in_lists(state: State, move: Move) -> None:
    """Carry out one of `LIST_ACTIONS`, or DROP."""
    if move.action == SHIFT:
        ops.shift(state)
    elif move.action == REDUCE:
        ops.pop_stack(state, 0)
    elif move.action == PASS:
        ops.pass_over(state)
    elif move.action == DROP:
        ops.pop_buffer(state)
    else:
        source, target = ends_of(state, move.action)
        ops.add_edge(state, source, target, move.label, move.pointer, PLAIN)
