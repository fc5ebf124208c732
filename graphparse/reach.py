"""Which nodes lead to which."""

from collections.abc import Callable, Iterable

from graphparse.graph import Node


def reachable(starts: Iterable[Node], step: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """The starts and all that repeated steps lead to, nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for other in step(node):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def reaches(start: Node, goal: Node) -> bool:
    """Whether a path of edges of any kind, or of none, leads from `start` to `goal`."""
    return start in reachable([goal], Node.parents)  # Upwards, since a node has few ancestors.
