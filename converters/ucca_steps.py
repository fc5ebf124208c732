"""What `convert` does for UCCA between reading and writing: approximating it, and the reverse."""

from graphparse import ucca
from graphparse.converters import losses
from graphparse.errors import GraphparseError
from graphparse.graph import Graph

_TYPES = ("Word", "Punctuation")
# What an approximation is read as, with our mark or from another parser.
_TREES = ("ucca-constituency", "const")
_ARCS = ("ucca-bilexical-dag", "ucca-bilexical-tree", "eud", "ud", "dm", "psd", None)


def approximate(graph: Graph, kind: str) -> Graph:
    """The approximation, with token types as tags: every parser's format has a column for those."""
    result = ucca.approximate(graph, kind)
    for token in result.tokens:
        if "type" in token.properties and "xpos" not in token.properties:
            token.properties["xpos"] = token.properties.pop("type")
    return result


def own_kind(graph: Graph) -> str | None:
    """Which approximation the graph is marked as, if any."""
    kind = (graph.framework or "").removeprefix("ucca-")
    return kind if kind in ucca.APPROXIMATIONS else None


def invert(graph: Graph, kind: str) -> Graph:
    """The UCCA graph for an approximation as read from a file, ours or another parser's."""
    if graph.framework not in (_TREES if kind == "constituency" else _ARCS):
        raise GraphparseError(f"sentence {graph.id} is {graph.framework}, not UCCA or its {kind}")
    for token in graph.tokens:
        if token.properties.get("xpos") in _TYPES:
            token.properties["type"] = token.properties.pop("xpos")
    for node in graph.nodes:
        if str(node.properties.get("frame")).startswith("root"):
            node.properties["root"] = node.properties.pop("frame")
    return ucca.from_approximation(graph, kind)


def losses_of(graph: Graph, back: Graph) -> losses.Losses:
    """What an approximation lost. Numbering that the XML writer supplies again does not count."""
    lost = losses.count(graph, back)
    if all(token.properties.get("paragraph", "1") == "1" for token in graph.tokens):
        del lost["token paragraph"], lost["token paragraph_position"]
    return lost
