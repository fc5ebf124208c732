"""The edges that a cut between sentences severs, kept so that joining can restore them.

They are written as JSON in a property of the sentence's root. Every format carries that, and a
parser, which makes nodes of its own, never passes it on to its output. Units are named by span
and categories, so that a sentence may be edited or renumbered in between.
"""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from graphparse.errors import GraphparseError
from graphparse.graph import Edge, Graph, Node
from graphparse.ucca.units import is_implicit, primary_edge

PROPERTY = "passage_edges"
STAND_IN = "passage_remote"
"""The property that tells an implicit unit made by a cut from one that was annotated."""


def names(sentence: Graph, position: int) -> dict[Node, str]:
    """A name for each unit of the sentence at `position` in its passage, such as `2:0-3:A:0`."""
    found = {}
    taken: Counter[str] = Counter()
    units = [node for node in sentence.nodes if STAND_IN not in node.properties]
    for node in sorted(units, key=lambda node: len(node.descendants())):
        edge = primary_edge(node)
        span = node.token_indices() or (edge and edge.source.token_indices()) or [0]
        name = f"{position}:{span[0]}-{span[-1]}:{'+'.join(sorted(edge.labels)) if edge else ''}"
        found[node] = f"{name}:{taken[name]}"
        taken[name] += 1
    return found


def record(sentence: Graph, severed: list[list[Edge]], names: Mapping[Node, str]) -> None:
    """Note groups of edges with one source. A source without a name is a linkage node."""
    records = [
        [names.get(edges[0].source), [[names[e.target], e.labels, e.attributes] for e in edges]]
        for edges in severed
    ]
    holder = (sentence.tops or sentence.nodes)[0]
    holder.properties[PROPERTY] = json.dumps(records, separators=(",", ":"))


def restore(passage: Graph, records: str, units: Mapping[str, Node]) -> None:
    """Add the recorded edges whose ends are still there."""
    try:
        for source, edges in json.loads(records):
            if source is None and all(target in units for target, _, _ in edges):
                _restore(passage.add_node(), edges, units)
            elif source in units:
                _restore(units[source], edges, units)
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise GraphparseError(f"passage {passage.id}: {PROPERTY} is damaged: {error}") from None


def _restore(source: Node, edges: list[Any], units: Mapping[str, Node]) -> None:
    for target, labels, attributes in edges:
        if target not in units:
            continue
        if attributes.get("remote"):
            alike = [e.target for e in source.outgoing if set(e.labels) == set(labels)]
            stand_ins = [n for n in alike if is_implicit(n) and STAND_IN in n.properties]
            if not stand_ins:
                continue
            source.graph.remove_node(stand_ins[-1])
        source.graph.add_edge(source, units[target], *map(str, labels), **attributes)
