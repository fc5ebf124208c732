"""The actions that systems choose from. A system may number further ones from `FIRST_FREE`."""

from typing import NamedTuple

NONE = -1
"""No node, edge, label, word or action."""
PENDING = -2
"""The label or pointer of a move that the decoder has yet to choose."""

(
    SHIFT,
    REDUCE,
    REDUCE_1,
    LEFT_EDGE,
    RIGHT_EDGE,
    SWAP,
    PASS,
    FINISH,
    NODE,
    IMPLICIT,
    LEFT_REMOTE,
    RIGHT_REMOTE,
    SELF_EDGE,
    DROP,
    NODE_END,
    MERGE,
    ENTITY,
    NEW,
    FIRST_FREE,
) = range(19)


class Action(NamedTuple):
    """What a system calls an action, and what the network must predict along with it.

    A `labelled` action takes a label. If it is also `lexical`, the label is for the word of the
    right-hand node, so the form of that word narrows the choice.
    """

    name: str
    labelled: bool = False
    lexical: bool = False


class Move(NamedTuple):
    """An action with its label's number and the word it points at.

    The oracle also says which gold `vertex` the action creates, if any.
    """

    action: int
    label: int = NONE
    pointer: int = NONE
    vertex: int = NONE
