"""The primary tree of a UCCA graph, the step between a graph and its approximations.

`to_tree` takes any graph and `to_graph` any labels, so all repair of bad input is done here.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from graphparse.graph import Graph, Node, Token
from graphparse.reach import reaches
from graphparse.ucca.rules import CATEGORIES, LINKAGE
from graphparse.ucca.units import is_implicit, is_primary

IMPLICIT = "!"
"""In a unit's label, marks each implicit child: `H!A` is an H with an implicit A."""


@dataclass(eq=False, slots=True)
class Unit:
    """A unit with some text under it. Its label holds its categories and implicit children."""

    label: str = ""
    tokens: list[int] = field(default_factory=list)
    children: list[Unit] = field(default_factory=list)

    @property
    def categories(self) -> str:
        """The label without the implicit children, such as `A` or `A+S`."""
        return self.label.partition(IMPLICIT)[0]

    def add(self, label: str, tokens: Iterable[int] = ()) -> Unit:
        """Add a child and return it."""
        self.children.append(Unit(label, list(tokens)))
        return self.children[-1]

    def walk(self) -> list[Unit]:
        """This unit and all below it, parents first."""
        found = [self]
        for unit in found:
            found += unit.children
        return found


Remote = tuple[Unit, Unit, str]
"""The source, target and label of a remote edge."""


def to_tree(graph: Graph) -> tuple[Unit, dict[Node, Unit]]:
    """A tree over all tokens, with children in text order, and the unit of each node in it."""
    root = Unit()
    units = dict.fromkeys(graph.tops, root)
    unplaced = set(range(len(graph.tokens)))
    pending = list(units)
    for node in pending:
        unit = units[node]
        unit.tokens += sorted(unplaced.intersection(node.tokens))
        unplaced.difference_update(node.tokens)
        implicit = []
        for edge in filter(is_primary, node.outgoing):
            label = "+".join(sorted(edge.labels))
            if is_implicit(edge.target):
                implicit.append(IMPLICIT + label)
            elif edge.target not in units:
                units[edge.target] = unit.add(label)
                pending.append(edge.target)
        unit.label += "".join(sorted(implicit))
    for index in [*root.tokens, *unplaced]:
        root.add("F" if _has_letters(graph.tokens[index]) else "U", [index])
    root.tokens = []
    kept = _prune_and_sort(root)
    return root, {node: unit for node, unit in units.items() if unit in kept}


def to_graph(root: Unit, sentence: Graph, remotes: Sequence[Remote] = ()) -> Graph:
    """A well-formed UCCA graph over the tokens of `sentence`, whatever the labels say."""
    sources = {source for source, _, _ in remotes}
    for unit in root.walk():
        _free_punctuation(unit, sentence, unit in sources or IMPLICIT in unit.label)
    _prune_and_sort(root)
    graph = bare_copy(sentence, "ucca")
    nodes = {root: graph.add_node(top=True)}
    for parent in root.walk():
        for unit in parent.children:
            own, *implicit = unit.label.split(IMPLICIT)
            nodes[unit] = node = graph.add_node(tokens=sorted(unit.tokens))
            if _settle_punctuation(unit, graph):
                graph.add_edge(nodes[parent], node, "U")
                continue
            fallback = ["H"] if parent is root and unit.children else ["F"]
            graph.add_edge(nodes[parent], node, *_categories(own) or fallback)
            for categories in filter(None, map(_categories, implicit)):
                graph.add_edge(node, graph.add_node(), *categories)
    for source, target, label in remotes:
        _add_remote(nodes[source], nodes[target], _categories(label))
    return graph


def bare_copy(sentence: Graph, framework: str) -> Graph:
    """The text, tokens, id and metadata of a graph, without its arcs or nodes."""
    tokens = [Token(t.form, t.start, t.end, dict(t.properties)) for t in sentence.tokens]
    metadata = dict(sentence.metadata)
    graph = Graph(
        tokens, text=sentence.text, framework=framework, id=sentence.id, metadata=metadata
    )
    graph.multiword_tokens = [
        replace(token, properties=dict(token.properties)) for token in sentence.multiword_tokens
    ]
    return graph


def _prune_and_sort(root: Unit) -> dict[Unit, int]:
    """Drop units without text, order the rest, and return the first token of each."""
    first: dict[Unit, int] = {}
    for unit in reversed(root.walk()):
        unit.children = sorted(filter(first.__contains__, unit.children), key=first.__getitem__)
        starts = unit.tokens + [first[child] for child in unit.children]
        if starts or unit is root:
            first[unit] = min(starts, default=0)
    return first


def _categories(label: str) -> list[str]:
    """The categories in a label that any unit may have."""
    return sorted(CATEGORIES.intersection(label.upper().split("+")) - LINKAGE - {"U"})


def _has_letters(token: Token) -> bool:
    return any(character.isalnum() for character in token.form)


def _free_punctuation(unit: Unit, sentence: Graph, has_unseen_children: bool) -> None:
    """Give marks U units of their own where they would stand directly beside other units."""
    marks = [i for i in unit.tokens if sentence.tokens[i].properties.get("type") == "Punctuation"]
    if unit.children or (has_unseen_children and marks != unit.tokens):
        unit.tokens = sorted(set(unit.tokens).difference(marks))
        for index in marks:
            unit.add("U", [index])


def _settle_punctuation(unit: Unit, graph: Graph) -> bool:
    """Whether the unit is punctuation. Tokens that have no type yet get the one that fits."""
    tokens = [graph.tokens[index] for index in unit.tokens]
    marked = unit.categories.upper() == "U" and not unit.children
    for token in tokens:
        is_mark = marked and not _has_letters(token)
        token.properties.setdefault("type", "Punctuation" if is_mark else "Word")
    return not unit.children and all(t.properties["type"] == "Punctuation" for t in tokens)


def _add_remote(source: Node, target: Node, categories: list[str]) -> None:
    """Add the edge unless it is unlabelled, repeats one, touches punctuation or makes a cycle."""
    repeated = any(edge.target is target for edge in source.outgoing)
    if not categories or repeated or source.parents("U") or target.parents("U"):
        return
    if not reaches(target, source):
        source.graph.add_edge(source, target, *categories, remote=True)
