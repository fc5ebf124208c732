"""Elementary Dependency Match: nodes are the same if they cover the same characters."""

from collections.abc import Iterator

from graphparse.graph import Graph, Span
from graphparse.metrics.anchors import comparable_anchors, show_anchors
from graphparse.metrics.comparison import Comparison, Item


class Edm(Comparison):
    """EDM as the MRP shared tasks scored it. Constants count among the properties."""

    parts = ("names", "arguments", "properties", "tops")
    unfit = ("amr",)

    def items(self, gold: Graph, predicted: Graph) -> tuple[list[Item], list[Item]]:
        self._text = gold.text
        return list(dict.fromkeys(_items(gold, gold))), list(dict.fromkeys(_items(predicted, gold)))

    def describe(self, end: tuple[Span, ...]) -> str:
        return show_anchors(self._text, end)


def _items(graph: Graph, gold: Graph) -> Iterator[Item]:
    place = dict.fromkeys(graph.nodes, ()) | comparable_anchors(graph, gold)
    for node in graph.nodes:
        if node.label is not None:
            yield Item("names", None, place[node], node.label.lower())
        for name, value in node.properties.items():
            yield Item("properties", None, place[node], f"{name}={value}".lower())
    for edge in graph.edges:
        yield Item("arguments", place[edge.source], place[edge.target], edge.label.lower())
    for top in graph.tops:
        yield Item("tops", None, place[top], "top")
