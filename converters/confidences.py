"""Putting each edge's confidence where a format keeps what is not annotation."""

from collections import defaultdict
from collections.abc import Callable

from graphparse.converters.conllu_writer import arc_names
from graphparse.errors import GraphparseError
from graphparse.graph import Edge, Graph, Node

CONFIDENCE = "confidence"
_IN_MISC = "Confidence="
_DIGITS = 4

Confidences = dict[Edge, float]


def check_format(format: str) -> None:
    """Refuse a format that has no place for confidences."""
    if format not in _PLACES:
        raise GraphparseError(f"{format} has no place for an edge's confidence; write mrp instead")


def noted(adapted: Graph, graph: Graph, format: str) -> Graph:
    """A copy of `adapted`, which is `graph` in the format's shape, that has its confidences
    where the writer finds what a file had."""
    if all(edge.confidence is None for edge in graph.edges):
        return adapted
    adapted = adapted.copy()
    known = {
        e: round(float(e.confidence), _DIGITS) for e in adapted.edges if e.confidence is not None
    }
    if not known:
        raise GraphparseError(
            f"{format} has no place for confidences in {graph.framework}; write mrp instead"
        )
    _PLACES[format](adapted, known)
    return adapted


def _in_mrp(graph: Graph, known: Confidences) -> None:
    for edge, confidence in known.items():
        for label in edge.labels or (None,):
            edge.extra.setdefault("mrp", {}).setdefault(label, {})[CONFIDENCE] = confidence


def _in_ucca_xml(graph: Graph, known: Confidences) -> None:
    for edge, confidence in known.items():
        edge.extra.setdefault("extra", {})[CONFIDENCE] = str(confidence)


def _in_conllu(graph: Graph, known: Confidences) -> None:
    arcs: dict[Node, list[str]] = defaultdict(list)
    for edge, name in arc_names(graph).items():
        if edge in known:
            arcs[edge.target].append(f"{name}:{known[edge]}")
    for node, own in arcs.items():
        cells = graph.tokens[node.tokens[0]].properties if node.tokens else node.properties
        items = str(cells.get("misc", "")).split("|")
        others = [item for item in items if item and not item.startswith(_IN_MISC)]
        cells["misc"] = "|".join([_IN_MISC + ",".join(own), *others])


_PLACES: dict[str, Callable[[Graph, Confidences], None]] = {
    "mrp": _in_mrp,
    "conllu": _in_conllu,
    "ucca-xml": _in_ucca_xml,
}
