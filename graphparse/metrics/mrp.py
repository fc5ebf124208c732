"""The metric of the MRP shared tasks, which scores a graph of any framework."""

from collections.abc import Iterator

from graphparse.graph import Graph, Node, Value
from graphparse.metrics.anchors import comparable_anchors, show_anchors
from graphparse.metrics.comparison import Item
from graphparse.metrics.triples import MatchedComparison, normal_edge, variables


class Mrp(MatchedComparison):
    """F1 over all that two graphs hold, in any case, under the best matching of their nodes."""

    parts = ("tops", "labels", "properties", "anchors", "edges", "attributes")

    def triples(self, graph: Graph, gold: Graph) -> Iterator[Item]:
        number, is_amr = variables(graph), gold.framework == "amr"
        for top in graph.tops:
            yield Item("tops", None, number[top], "top")
        for node, index in number.items():
            if node.label is not None:
                yield Item("labels", None, index, node.label.lower())
            for name, value in _properties(node).items():
                yield Item("properties", None, index, f"{name}={value}".lower())
        if not is_amr:  # Its alignments are no part of the graph.
            for node, spans in comparable_anchors(graph, gold).items():
                if node in number:
                    yield Item("anchors", None, number[node], show_anchors(gold.text, spans))
        for item in _edges(graph, number):
            yield normal_edge(item) if is_amr else item


def _properties(node: Node) -> dict[str, Value]:
    """A node's properties, with the part of speech that MRP keeps on a DM or PSD node."""
    if node.graph.framework in ("dm", "psd") and node.tokens:
        pos = node.graph.tokens[node.tokens[0]].properties.get("xpos", "_")
        if pos != "_":
            return {"pos": pos} | node.properties
    return node.properties


def _edges(graph: Graph, number: dict[Node, int]) -> Iterator[Item]:
    for edge in graph.edges:
        source = number[edge.source]
        for label in map(str.lower, edge.labels or ("",)):
            if edge.target not in number:
                yield Item("properties", None, source, f"{label}={edge.target.label}".lower())
                continue
            yield Item("edges", source, number[edge.target], label)
            for name, value in edge.attributes.items():
                attribute = f"{label} {name}={value}".lower()
                yield Item("attributes", source, number[edge.target], attribute)
