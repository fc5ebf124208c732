"""UCCA as a continuous tree, and back.

A unit with a gap becomes one constituent for each stretch of its words. The first has the unit's
label. The others are labelled `A_cont`, or `A_cont2` if they continue not the latest A among
their siblings but the one before it, and so on.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from difflib import get_close_matches

from graphparse.graph import Graph
from graphparse.ucca.tree import Unit, bare_copy, to_graph, to_tree

_CONTINUATION = re.compile(r"(.*)_cont([0-9]{0,6})")


def to_constituency(graph: Graph, labels: Collection[str] | None = None) -> Graph:
    """The primary tree of a UCCA graph, cut so that no constituent has a gap."""
    result = bare_copy(graph, "ucca-constituency")
    if not graph.nodes:
        return result
    root, _ = to_tree(graph)
    parents = {child: unit for unit in root.walk() for child in unit.children}
    owners = {index: unit for unit in root.walk() for index in unit.tokens}
    rank: dict[Unit, int] = {}
    begun: dict[tuple[Unit, str], int] = defaultdict(int)
    # The constituents over the previous token, from the root down.
    path = {root: result.add_node(top=True)}
    for index in range(len(graph.tokens)):
        unit, opening = owners[index], []
        while unit not in path:
            opening.append(unit)
            unit = parents[unit]
        while next(reversed(path)) is not unit:
            path.popitem()
        for unit in reversed(opening):
            siblings = parents[unit], unit.categories
            if unit in rank:
                back = begun[siblings] - rank[unit]
                label = f"{unit.categories}_cont{back if back > 1 else ''}"
            else:
                label, rank[unit] = unit.label, begun[siblings]
                begun[siblings] += 1
            path[unit] = result.add_node()
            result.add_edge(path[parents[unit]], path[unit], _nearest(label, labels))
        path[owners[index]].tokens += (index,)
    return result


def from_constituency(graph: Graph) -> Graph:
    """Put the stretches of each unit together again. One that continues nothing stays a unit."""
    root, _ = to_tree(graph)
    pending = [root]
    for unit in pending:
        parts, unit.children = unit.children, []
        begun: dict[str, list[Unit]] = defaultdict(list)
        for part in parts:
            if match := _CONTINUATION.fullmatch(part.categories):
                part.label = match[1]
                if earlier := begun[part.label]:
                    whole = earlier[-min(int(match[2] or 1), len(earlier))]
                    whole.tokens += part.tokens
                    whole.children += part.children
                    continue
            begun[part.categories].append(part)
            unit.children.append(part)
        pending += unit.children
    return to_graph(root, graph)


def _nearest(label: str, known: Collection[str] | None) -> str:
    if not known or label in known:
        return label
    alike = [other for other in known if other[:1] == label[:1]]
    return get_close_matches(label, alike or known, n=1, cutoff=0)[0]
