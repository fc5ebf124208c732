"""What systems share whose edges join the top two nodes of a stack that rests on the root."""

from graphparse.transition_systems import state as ops
from graphparse.transition_systems.actions import (
    LEFT_EDGE,
    LEFT_REMOTE,
    NONE,
    REDUCE_1,
    RIGHT_EDGE,
    RIGHT_REMOTE,
    SHIFT,
    SWAP,
)
from graphparse.transition_systems.compilation import compilable
from graphparse.transition_systems.state import State


@compilable
def ends_of(state: State, action: int) -> tuple[int, int]:
    """The source and target of the edge that `action` builds; both NONE for other actions."""
    top, below = ops.on_stack(state, 0), ops.on_stack(state, 1)
    if action in (LEFT_EDGE, LEFT_REMOTE):
        return top, below
    if action in (RIGHT_EDGE, RIGHT_REMOTE):
        return below, top
    return NONE, NONE


@compilable
def stack_allows(state: State, action: int) -> bool:
    """The preconditions of SHIFT, SWAP and FINISH."""
    if action == SHIFT:
        return bool(state.counts.buffer)
    if action == SWAP:
        return ops.can_swap(state)
    return bool(state.counts.buffer == 0 and state.counts.stack == 1)


@compilable
def move_on_stack(state: State, action: int) -> None:
    """Carry out SHIFT, SWAP or a reduction."""
    if action == SHIFT:
        ops.shift(state)
    elif action == SWAP:
        ops.swap(state)
    else:
        ops.pop_stack(state, int(action == REDUCE_1))
