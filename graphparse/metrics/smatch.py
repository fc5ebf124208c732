"""Smatch for AMR, with the breakdown of Marco Damonte's amr-evaluation."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from graphparse.graph import Graph
from graphparse.metrics.comparison import Counts, Item, overlap
from graphparse.metrics.matching import match
from graphparse.metrics.pairing import called
from graphparse.metrics.triples import MatchedComparison, normal_edge, variables

logger = logging.getLogger(__name__)


class Smatch(MatchedComparison):
    """F1 over the distinct triples of concepts, constants, relations and the top, in any case."""

    parts = ("instances", "attributes", "relations", "tops")

    def __init__(self, gold: Graph, predicted: Graph) -> None:
        self._called = called(gold)
        self._written: list[list[Item]] = []
        super().__init__(gold, predicted)

    def triples(self, graph: Graph, gold: Graph) -> Iterable[Item]:
        self._written.append(list(dict.fromkeys(_triples(graph))))
        return _normalised(self._written[-1])

    def breakdown(self) -> dict[str, Counts]:
        searched = {name: self._search(name, view) for name, view in _SEARCHED.items()}
        compared = {name: overlap(*map(view, self._written)) for name, view in _COMPARED.items()}
        return searched | compared | super().breakdown()

    def _search(self, name: str, view: Callable[[list[Item]], Iterable[Item]]) -> Counts:
        gold, predicted = (list(dict.fromkeys(view(side))) for side in self._written)
        _, correct, slack = match(gold, predicted)
        if slack:
            message = "%s: the search for '%s' hit its limit; up to %d more may be correct"
            logger.warning(message, self._called, name, slack)
        return Counts(len(gold), len(predicted), correct)


def _triples(graph: Graph) -> Iterator[Item]:
    number = variables(graph)
    for node, index in number.items():
        yield Item("instances", None, index, (node.label or "").lower())
        for name, value in node.properties.items():  # PENMAN writes these as constants.
            if name != "constant":
                yield Item("attributes", None, index, f"{name}={value}".lower())
    for top in graph.tops:
        yield Item("tops", None, number[top], "top")
    for edge in graph.edges:
        source, role = number[edge.source], edge.label.lower()
        if edge.target in number:
            yield Item("relations", source, number[edge.target], role)
        else:
            yield Item("attributes", None, source, f"{role}={edge.target.label}".lower())


def _normalised(items: list[Item]) -> list[Item]:
    return [normal_edge(item) for item in items]


def _role(item: Item) -> str | None:
    return item.label.partition("=")[0] if item.part in ("relations", "attributes") else None


def _unlabelled(items: list[Item]) -> Iterator[Item]:
    repeats: Counter[Item] = Counter()
    for item in items:
        if _role(item) is not None:
            item = item._replace(label=item.label.partition("=")[2])
            repeats[item] += 1  # Two roles between the same nodes stay two triples.
            item = item._replace(label=f"{repeats[item]} {item.label}")
        yield item


def _without_senses(items: list[Item]) -> Iterator[Item]:
    for item in _normalised(items):
        concept = item.part == "instances"
        yield item._replace(label=re.sub(r"-\d\d+$", "-01", item.label)) if concept else item


def _with_concepts(edges: list[Item], items: list[Item]) -> list[Item]:
    touched = {end for edge in edges for end in (edge.source, edge.target)}
    return edges + [item for item in items if item.part == "instances" and item.target in touched]


def _reentrancies(items: list[Item]) -> list[Item]:
    edges = [item for item in items if item.part == "relations"]
    parents = Counter(edge.target for edge in edges)
    return _with_concepts([edge for edge in edges if parents[edge.target] > 1], items)


def _semantic_roles(items: list[Item]) -> list[Item]:
    return _with_concepts([i for i in items if re.fullmatch(r"arg\d+", _role(i) or "")], items)


def _concepts(items: list[Item], having: str | None = None) -> set[str]:
    """The distinct concepts, or those of the nodes with the role `having`."""
    owners = {i.target if i.source is None else i.source for i in items if _role(i) == having}
    return {item.label for item in items if item.part == "instances" and item.target in owners}


_SEARCHED: dict[str, Callable[[list[Item]], Iterable[Item]]] = {
    "unlabelled": _unlabelled,
    "no_senses": _without_senses,
    "reentrancies": _reentrancies,
    "srl": _semantic_roles,
}
_COMPARED: dict[str, Callable[[list[Item]], set[str]]] = {
    "concepts": _concepts,
    "named_entities": lambda items: _concepts(items, having="name"),
    "negation": lambda items: _concepts(items, having="polarity"),
    "wiki": lambda items: {item.label for item in items if _role(item) == "wiki"},
}
