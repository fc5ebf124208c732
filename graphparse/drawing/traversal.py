"""The orders in which trees and node-link pictures visit a graph. Nothing here recurses."""

from collections.abc import Callable, Iterator

from graphparse.graph import Edge, Graph, Node
from graphparse.ucca import is_primary


def walk(
    graph: Graph, edges: Callable[[Node], list[Edge]]
) -> Iterator[tuple[int, Edge | None, Node, bool]]:
    """Depth first along `edges`, either way, until every node is seen.

    Yields the depth, the edge taken (none at a root), the node and whether it is new.
    """
    seen: set[Node] = set()
    followed: set[Edge | None] = set()
    orphans = (node for node in graph.nodes if not any(map(is_primary, node.incoming)))
    for root in (*graph.tops, *orphans, *graph.nodes):
        stack: list[tuple[int, Edge | None, Node]] = [] if root in seen else [(0, None, root)]
        while stack:
            depth, edge, node = stack.pop()
            if edge and edge in followed:
                continue
            followed.add(edge)
            yield depth, edge, node, node not in seen
            if node not in seen:
                seen.add(node)
                onward = reversed(edges(node))
                stack += [
                    (depth + 1, e, e.source if e.target is node else e.target) for e in onward
                ]


def outward_edges(graph: Graph) -> dict[Node, list[Edge]]:
    """Each edge under the end that is nearer the top, as PENMAN would write it.

    An edge keeps its direction unless it is the only way to reach its source.
    """
    turned: set[Edge] = set()
    seen: set[Node] = set()
    for root in (*graph.tops, *(node for node in graph.nodes if not node.incoming), *graph.nodes):
        entrances: list[tuple[Edge | None, Node]] = [(None, root)]
        for entrance, start in entrances:
            if start in seen:
                continue
            turned.update([entrance] if entrance else [])
            seen.add(start)
            for node in (reached := [start]):
                entrances += [(edge, edge.source) for edge in node.incoming]
                fresh = dict.fromkeys(e.target for e in node.outgoing if e.target not in seen)
                seen.update(fresh)
                reached += fresh
    return {
        node: [e for e in node.outgoing if e not in turned]
        + [e for e in node.incoming if e in turned]
        for node in graph.nodes
    }


def units(graph: Graph) -> tuple[dict[Node, list[Edge]], dict[Node, int]]:
    """A UCCA graph's tree, as each unit's edges in the order of the text, and its first tokens.

    Parents come before their children. A unit with no token under it has no first token.
    """
    children: dict[Node, list[Edge]] = {}
    for _, edge, node, new in walk(graph, lambda unit: list(filter(is_primary, unit.outgoing))):
        if new and edge and edge.target is node:
            children[edge.source].append(edge)
        children.setdefault(node, [])
    first: dict[Node, int] = {}
    for node, edges in reversed(children.items()):
        edges.sort(key=lambda edge: first.get(edge.target, -1))
        if below := [*node.tokens, *(first[e.target] for e in edges if e.target in first)]:
            first[node] = min(below)
    return children, first
