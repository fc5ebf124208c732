"""Transition systems: one parser state, one oracle module, and a `System` for each framework."""

from graphparse.transition_systems.actions import Action, Move
from graphparse.transition_systems.derivations import Replay, replay
from graphparse.transition_systems.labels import Label
from graphparse.transition_systems.skeleton import Arc, Skeleton, Vertex
from graphparse.transition_systems.system import System, make_system, systems

__all__ = [
    "Action",
    "Arc",
    "Label",
    "Move",
    "Replay",
    "Skeleton",
    "System",
    "Vertex",
    "make_system",
    "replay",
    "systems",
]
