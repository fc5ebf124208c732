"""A graph as actions build it: what a system lowers a `Graph` to, and lifts one from.

Nodes are numbers: 0 is the root, 1 to n are the tokens, and `vertices` follow from n + 1.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from graphparse.transition_systems.actions import NODE, NONE
from graphparse.transition_systems.labels import Label

PLAIN, PRIMARY, REMOTE = range(3)
"""Kinds of arc. The oracle attaches a node only after all of that node's own `PRIMARY` arcs."""

Tags = dict[str, list[Label | None]]


class Vertex(NamedTuple):
    """A node that `action` creates at the word `anchor`, over the words `start` to `end`.

    It has an `end_label` if a second action says where it ends.
    """

    action: int = NODE
    label: Label | None = None
    anchor: int = NONE
    start: int = NONE
    end: int = NONE
    end_label: Label | None = None
    confidence: float | None = None


class Arc(NamedTuple):
    """An edge, with the word that its label points at, if it does, and how sure the decoder was."""

    source: int
    target: int
    label: Label
    pointer: int = NONE
    kind: int = PLAIN
    confidence: float | None = None


@dataclass(slots=True)
class Skeleton:
    """The created nodes, the edges, and for each tag a label a token (None where unknown)."""

    vertices: list[Vertex] = field(default_factory=list)
    arcs: list[Arc] = field(default_factory=list)
    tags: Tags = field(default_factory=dict)

    def labels(self) -> Iterator[Label]:
        """The labels that the actions will need."""
        for vertex in self.vertices:
            yield from (label for label in (vertex.label, vertex.end_label) if label is not None)
        yield from (arc.label for arc in self.arcs)
