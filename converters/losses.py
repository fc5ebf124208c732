"""Counting what a conversion leaves out, by comparing a graph with what reads back."""

from collections import Counter
from collections.abc import Hashable, Iterator

from graphparse.graph import Graph, Node

Losses = Counter[str]
"""How many of each kind of thing were lost, such as `{"remote edges": 3}`."""


def count(graph: Graph, back: Graph) -> Losses:
    """What `graph` has and `back` lacks. What `back` has gained is no loss."""
    # Where the tokens were kept they say where a node is, since the text's spacing may not be.
    by_token = [token.form for token in graph.tokens] == [token.form for token in back.tokens]
    missing = Counter(_facts(graph, by_token)) - Counter(_facts(back, by_token))
    losses: Losses = Counter()
    for (kind, _), times in missing.items():
        losses[kind] += times
    return losses


def describe(losses: Losses) -> str:
    """Such as `remote edges (3), token upos (12)`."""
    return ", ".join(f"{kind} ({times:,})" for kind, times in sorted(losses.items()))


def _facts(graph: Graph, by_token: bool) -> Iterator[tuple[str, Hashable]]:
    def identity(node: Node) -> Hashable:
        place = node.tokens if by_token and node.tokens else node.anchors
        return node.label, frozenset(place), node.after

    yield from _sentence_facts(graph)
    nodes = {node: identity(node) for node in graph.nodes}
    for node, key in nodes.items():
        yield "nodes", key
        for name, value in node.properties.items():
            yield f"node {name}", (key, value)
    for top in graph.tops:
        yield "tops", nodes[top]
    for edge in graph.edges:
        key = nodes[edge.source], nodes[edge.target], tuple(sorted(edge.labels))
        yield "remote edges" if edge.remote else "edges", key
        for name, value in edge.attributes.items():
            if name != "remote":
                yield f"edge {name}", (key, value)


def _sentence_facts(graph: Graph) -> Iterator[tuple[str, Hashable]]:
    yield "exact texts", graph.text
    if graph.id is not None:
        yield "sentence ids", graph.id
    for key, value in graph.metadata.items():
        yield "metadata", (key, value)
    for index, token in enumerate(graph.tokens):
        yield "tokens", (index, token.form)
        if token.head is not None or token.deprel is not None:
            yield "basic arcs", (index, token.head, token.deprel)
        for name, value in token.properties.items():
            # MISC is a list, to which a writer may add SpaceAfter.
            for item in value.split("|") if name == "misc" else [value]:
                yield f"token {name}", (index, item)
    for multiword in graph.multiword_tokens:
        yield "multiword tokens", (multiword.form, multiword.first, multiword.last)
