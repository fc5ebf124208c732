"""What Smatch and the MRP metric share: items over nodes that a search has to match."""

from abc import abstractmethod
from collections.abc import Iterable

from graphparse.errors import GraphparseError
from graphparse.graph import Graph, Node
from graphparse.metrics.comparison import Comparison, Item
from graphparse.metrics.matching import match
from graphparse.metrics.pairing import called


class MatchedComparison(Comparison):
    """A metric that scores the best one-to-one matching of nodes."""

    @abstractmethod
    def triples(self, graph: Graph, gold: Graph) -> Iterable[Item]:
        """The items of `graph`, whose ends are the numbers that `variables` gives."""

    def items(self, gold: Graph, predicted: Graph) -> tuple[list[Item], list[Item]]:
        first, second = (list(dict.fromkeys(self.triples(g, gold))) for g in (gold, predicted))
        try:
            matched, _, self.slack = match(first, second)
        except GraphparseError as error:
            raise GraphparseError(f"{called(gold)}: {error}") from None
        self._names = [_name(node) for graph in (gold, predicted) for node in variables(graph)]
        if matched is None:
            return first, first
        # Predicted nodes that match none are numbered after the gold ones.
        after_gold = len(variables(gold))
        place: dict[object, int] = {
            number: matched.get(number, after_gold + number)
            for number in range(len(self._names) - after_gold)
        }
        return first, [Item(i.part, place.get(i.source), place[i.target], i.label) for i in second]

    def describe(self, end: int) -> str:
        return self._names[end]


def variables(graph: Graph) -> dict[Node, int]:
    """A number for each node but AMR's constants, which are values of the node above them."""
    tops = set(graph.tops)

    def is_value(node: Node) -> bool:
        leaf = node.incoming and not node.outgoing and node not in tops
        return bool(leaf and "constant" in node.properties)

    return {node: number for number, node in enumerate(n for n in graph.nodes if not is_value(n))}


def normal_edge(item: Item) -> Item:
    """An item of an AMR, with a `:mod` edge turned into the `:domain` that is its inverse."""
    if item.label == "mod" and item.source is not None:
        return Item(item.part, item.target, item.source, "domain")
    return item


def _name(node: Node) -> str:
    text = node.graph.text
    label = node.label or " ".join(text[start:end] for start, end in node.anchors)
    return "/".join(part for part in (node.id, label) if part)
