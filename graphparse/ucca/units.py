"""What a UCCA unit is, and the scenes of a graph."""

import unicodedata
from dataclasses import dataclass

from graphparse.errors import GraphparseError
from graphparse.graph import Edge, Graph, Node, Token
from graphparse.reach import reachable
from graphparse.ucca.rules import LINKAGE, MAIN_RELATIONS


def require_ucca(graph: Graph, action: str) -> None:
    """Refuse a graph of another framework, naming the `action` that needs UCCA."""
    if graph.framework not in ("ucca", None):
        name = graph.id or repr(graph.text[:40])
        raise GraphparseError(f"cannot {action} {name}: it is {graph.framework}, not ucca")


def is_primary(edge: Edge) -> bool:
    """Whether the edge belongs to the tree: it is not remote, and does not mark a linkage."""
    return not edge.remote and LINKAGE.isdisjoint(edge.labels)


def primary_edge(node: Node) -> Edge | None:
    """The edge from the unit's parent in the tree. The root and linkage nodes have none."""
    return next(filter(is_primary, node.incoming), None)


def is_implicit(node: Node) -> bool:
    """Whether the unit stands for something that the text leaves unsaid."""
    return not (node.tokens or node.spans or node.outgoing or node in node.graph.tops)


def is_linkage(node: Node) -> bool:
    """Whether the node only ties a linker (LR) to the scenes that it links (LA)."""
    return any(not LINKAGE.isdisjoint(edge.labels) for edge in node.outgoing)


def is_punctuation(node: Node) -> bool:
    """Whether the unit is a punctuation mark, that is, its primary edge is U."""
    edge = primary_edge(node)
    return edge is not None and "U" in edge.labels


def token_type(token: Token) -> str:
    """`Word` or `Punctuation`: the token's own `type`, or else what its characters say."""
    if "type" in token.properties:
        return token.properties["type"]
    return form_type(token.form)


def form_type(form: str) -> str:
    """The type of a token that has only its characters to go by."""
    if form.isalnum():
        return "Word"
    # Quotes are often typed as `` and '', and Unicode files the first under symbols.
    marks = (unicodedata.category(char)[0] == "P" or char == "`" for char in form)
    return "Punctuation" if form and all(marks) else "Word"


def minimal_centres(unit: Node) -> list[Node]:
    """The units reached by following C edges as far as they go: "dog" for "the big dog".

    A coordination has several, and a unit without a centre is its own.
    """
    chain = reachable([unit], lambda node: node.children("C"))
    return _in_text_order([node for node in chain if not node.children("C")])


@dataclass(frozen=True)
class Scene:
    """An action or a state: its main `relation` (P or S) and its `participants` (A).

    Participants are in text order. They include remote ones and, last, implicit ones.
    """

    unit: Node
    relation: Node
    participants: list[Node]


def scenes(graph: Graph) -> list[Scene]:
    """The scenes of a graph, in the order of their main relations in the text."""
    found = [
        Scene(unit, relations[0], _in_text_order(unit.children("A")))
        for unit in graph.nodes
        if (relations := [e.target for e in unit.outgoing if MAIN_RELATIONS & set(e.labels)])
    ]
    return sorted(found, key=lambda scene: _start(scene.relation))


def _in_text_order(units: list[Node]) -> list[Node]:
    return sorted(dict.fromkeys(units), key=_start)


def _start(unit: Node) -> int:
    starts = (start for node in unit.descendants() for start, _ in node.anchors)
    return min(starts, default=len(unit.graph.text))
