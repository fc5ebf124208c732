"""From a UCCA graph to arcs between its words. `arc_labels` explains the labels."""

from collections.abc import Collection
from dataclasses import replace

from graphparse.graph import Graph
from graphparse.reach import reaches
from graphparse.ucca.arc_labels import ROOT, TOP_SPINE, WORD, Primary, RemoteArc, nearest
from graphparse.ucca.tree import Unit, bare_copy, to_tree

_HEAD_RANK = {category: rank for rank, category in enumerate("PSCHADTEQGNLRF")}

Places = dict[Unit, tuple[int, int]]
"""For each unit, the word that heads it and its depth in that word's spine."""


def to_bilexical(graph: Graph, *, dag: bool, labels: Collection[str] | None = None) -> Graph:
    """The dependency tree of a UCCA graph and, if `dag`, a graph with its remote edges too."""
    result = bare_copy(graph, "ucca-bilexical-dag" if dag else "ucca-bilexical-tree")
    if not (graph.nodes and graph.tokens):
        return result
    root, units = to_tree(graph)
    places, spines = _spines(root)
    top = places[root][0]
    arcs = _primary_arcs(root, places, spines)
    top_label = "root"
    if (spine := _written(spines[top])) != TOP_SPINE:
        if dependents := [(arc.depth, -i) for i, (head, arc) in arcs.items() if head == top]:
            carrier = -min(dependents)[1]
            arcs[carrier] = top, replace(arcs[carrier][1], head_spine=spine)
        else:
            top_label = str(Primary(("root",), head_spine=spine))

    def known(label: str) -> str | None:
        return label if labels is None else nearest(label, labels)

    result.tokens[top].head, result.tokens[top].deprel = 0, known(top_label) or "root"
    for index, (head, arc) in arcs.items():
        result.tokens[index].head = head + 1
        result.tokens[index].deprel = known(str(arc)) or str(arc)
    if dag:
        remotes = [
            (places[units[edge.source]], places[units[edge.target]], "+".join(sorted(edge.labels)))
            for edge in graph.edges
            if edge.remote and edge.source in units and edge.target in units
        ]
        _add_arcs(result, sorted(remotes))
        for edge in list(result.edges):
            if label := known(edge.label):
                edge.label = label
            elif result.tokens[edge.target.tokens[0]].head != edge.source.tokens[0] + 1:
                result.remove_edge(edge)
    return result


def _spines(root: Unit) -> tuple[Places, dict[int, list[Unit]]]:
    """Where each unit stands, and the spine of each word that heads any."""
    order = root.walk()
    heads: dict[Unit, int] = {}
    for unit in reversed(order):
        heads[unit] = unit.tokens[0] if unit.tokens else heads[min(unit.children, key=_rank)]
    places: Places = {root: (heads[root], ROOT)}
    spines: dict[int, list[Unit]] = {}
    for unit in order[1:]:
        spine = spines.setdefault(heads[unit], [])
        places[unit] = heads[unit], len(spine)
        spine.append(unit)
    return places, spines


def _rank(unit: Unit) -> int:
    return min(_HEAD_RANK.get(name, len(_HEAD_RANK)) for name in unit.categories.split("+"))


def _written(spine: list[Unit]) -> tuple[str, ...]:
    """The labels of a spine, without the last centres: arcs into their parents imply them."""
    steps = [unit.label for unit in spine]
    if spine[-1].children:
        return (*steps, WORD)
    while len(steps) > 1 and steps[-1] == "C" and len(spine[len(steps) - 2].children) > 1:
        steps.pop()
    return tuple(steps)


def _primary_arcs(
    root: Unit, places: Places, spines: dict[int, list[Unit]]
) -> dict[int, tuple[int, Primary]]:
    """The head and the label of every word but the top one."""
    arcs: dict[int, tuple[int, Primary]] = {}
    for unit in root.walk():
        head, depth = places[unit]
        arcs |= dict.fromkeys(unit.tokens[1:], (head, Primary((WORD,))))
        for child in unit.children:
            if (word := places[child][0]) != head:
                arcs[word] = head, Primary(_written(spines[word]), depth)
    return arcs


def _add_arcs(graph: Graph, remotes: list[tuple[tuple[int, int], tuple[int, int], str]]) -> None:
    """Add the basic tree and the remote edges, with one arc for each pair and no cycle."""
    nodes = [graph.add_node(tokens=[i], top=not t.head) for i, t in enumerate(graph.tokens)]
    for node, token in zip(nodes, graph.tokens, strict=True):
        if token.head:
            graph.add_edge(nodes[token.head - 1], node, token.deprel or "")
        elif token.deprel and token.deprel != "root":
            node.properties["root"] = token.deprel
    for (source, depth), (target, target_depth), label in remotes:
        if source == target or target_depth == ROOT:
            continue
        inverse = reaches(nodes[target], nodes[source])
        head, dependent = (target, source) if inverse else (source, target)
        part = str(RemoteArc(label, depth, target_depth, inverse))
        if edge := next((e for e in nodes[dependent].incoming if e.source is nodes[head]), None):
            edge.label += "&" + part
        else:
            graph.add_edge(nodes[head], nodes[dependent], part)
