"""Seeded damage to gold graphs, which stands in for a parser's output."""

import random

import networkx

from graphparse import Graph, Node
from graphparse.ucca import is_primary


def damaged(graphs: list[Graph], rate: float, seed: int = 0) -> list[Graph]:
    """Copies in which about that share of the labels and attachments is wrong."""
    chance = random.Random(seed)
    concepts = [n.label for g in graphs for n in g.nodes if "constant" not in n.properties]
    roles = [e.labels for g in graphs for e in g.edges if not {"U", "LA", "LR"} & set(e.labels)]
    copies = [graph.copy() for graph in graphs]
    for graph in copies:
        for edge in graph.edges:
            if chance.random() < rate and not {"U", "LA", "LR"} & set(edge.labels):
                edge.labels = chance.choice(roles)
        _reattach(graph, rate, chance)
        if graph.framework == "amr":
            _change_nodes(graph, concepts, rate, chance)
    return copies


def _below(node: Node) -> set[Node]:
    found = [node]
    for current in found:
        found += [child for child in current.children() if child not in found]
    return set(found)


def _reattach(graph: Graph, rate: float, chance: random.Random) -> None:
    """Move edges to other parents, without making a cycle or emptying a parent."""
    for edge in list(graph.edges):
        siblings = [e for e in edge.source.outgoing if is_primary(e) and e.label != "U"]
        if chance.random() < rate and len(siblings) > 1 and (edge.remote or is_primary(edge)):
            barred = _below(edge.target) | set(edge.target.parents())
            parents = [
                n for n in graph.nodes if n not in barred and any(map(is_primary, n.outgoing))
            ]
            if parents:
                graph.remove_edge(edge)
                graph.add_edge(chance.choice(parents), edge.target, *edge.labels, **edge.attributes)


def _change_nodes(
    graph: Graph, concepts: list[str | None], rate: float, chance: random.Random
) -> None:
    for node in list(graph.nodes):
        if not node.outgoing and node not in graph.tops and chance.random() < rate / 2:
            graph.remove_node(node)
        elif "constant" not in node.properties and chance.random() < rate:
            node.label = chance.choice(concepts)
            if chance.random() < 0.5:
                graph.add_edge(node, graph.add_node(chance.choice(concepts)), "ARG1")
    # PENMAN holds only connected graphs.
    for component in networkx.weakly_connected_components(graph.to_networkx()):
        nodes = [graph.nodes[index] for index in sorted(component)]
        if graph.tops[0] not in nodes:
            graph.add_edge(graph.tops[0], nodes[0], "ARG2")
    chance.shuffle(graph.nodes)
