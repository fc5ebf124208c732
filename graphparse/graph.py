"""The one graph model that every framework, format, parser and metric shares."""

from __future__ import annotations

import copy
import pickle
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from graphparse.errors import GraphparseError

if TYPE_CHECKING:
    import networkx

Span = tuple[int, int]
"""A range of characters in `Graph.text`, end excluded."""

Value = str | bool


@dataclass(slots=True)
class Token:
    """A word of the sentence, at `text[start:end]`.

    `properties` holds its columns (`lemma`, `upos`, `xpos`, `feats`, `misc`, ...). `head` and
    `deprel` are its arc in the basic tree; heads count from 1, and 0 is the root.
    """

    form: str
    start: int
    end: int
    properties: dict[str, str] = field(default_factory=dict)
    head: int | None = None
    deprel: str | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        # Much faster than what pickle does for slots.
        return type(self), (
            self.form,
            self.start,
            self.end,
            self.properties,
            self.head,
            self.deprel,
        )


@dataclass(slots=True)
class MultiwordToken:
    """A written form such as "don't" that stands for `tokens[first : last + 1]`."""

    form: str
    first: int
    last: int
    properties: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A node of a graph; make one with `Graph.add_node`.

    It is tied to the sentence by `tokens` (indices into `Graph.tokens`) or by `spans` of
    characters, or not at all. An empty node of enhanced UD stands `after` that many words.
    `id` and `extra` keep how a file wrote the node, and play no part in equality.
    """

    graph: Graph
    label: str | None
    tokens: tuple[int, ...]
    spans: tuple[Span, ...]
    properties: dict[str, Value]
    after: int | None
    id: str | None
    extra: dict[str, Any]
    incoming: list[Edge]
    outgoing: list[Edge]

    @property
    def anchors(self) -> tuple[Span, ...]:
        """The characters that the node stands for: its `spans`, or else those of its tokens."""
        tokens = self.graph.tokens
        return self.spans or tuple([(tokens[i].start, tokens[i].end) for i in self.tokens])

    def children(self, label: str | None = None) -> list[Node]:
        """The targets of the outgoing edges, or of those that carry `label`."""
        return [edge.target for edge in self.outgoing if label is None or label in edge.labels]

    def parents(self, label: str | None = None) -> list[Node]:
        """The sources of the incoming edges, or of those that carry `label`."""
        return [edge.source for edge in self.incoming if label is None or label in edge.labels]

    def descendants(self) -> list[Node]:
        """This node and all below it, nearest first, following no remote edge."""
        found, seen = [self], {self}
        for node in found:
            for edge in node.outgoing:
                if not edge.remote and edge.target not in seen:
                    seen.add(edge.target)
                    found.append(edge.target)
        return found

    def token_indices(self) -> list[int]:
        """The positions of the tokens of `descendants`, in order."""
        return sorted({index for node in self.descendants() for index in node.tokens})

    def words(self) -> list[str]:
        """The text under this node, in order: tokens, or spans where nodes have no tokens."""
        if indices := self.token_indices():
            return [self.graph.tokens[index].form for index in indices]
        spans = sorted({span for node in self.descendants() for span in node.spans})
        return [self.graph.text[start:end] for start, end in spans]

    def __repr__(self) -> str:
        parts = [self.id, self.label, repr(" ".join(self.words()))]
        return f"<Node {' '.join(part for part in parts if part)}>"


@dataclass(slots=True, eq=False, repr=False)
class Edge:
    """A directed edge; make one with `Graph.add_edge`. Only UCCA gives one several labels.

    `extra` keeps how a file wrote the edge, and `confidence` is the probability that a parser
    gave it. Neither plays a part in equality.
    """

    source: Node
    target: Node
    labels: tuple[str, ...]
    attributes: dict[str, Value]
    extra: dict[str, Any]
    confidence: float | None = None

    @property
    def label(self) -> str:
        """The labels as one string, such as `A` or `A+S`."""
        return "+".join(self.labels)

    @label.setter
    def label(self, label: str) -> None:
        self.labels = (label,)

    @property
    def remote(self) -> bool:
        """Whether this is a remote edge of UCCA."""
        return bool(self.attributes.get("remote"))

    def __repr__(self) -> str:
        return f"<Edge {self.source} -{self.label}{'*' * self.remote}-> {self.target}>"


class Graph:
    """A sentence and its graph, in any framework.

    >>> graph = Graph(["John", "left"], framework="dm")
    >>> john, left = graph.add_node(tokens=[0]), graph.add_node(tokens=[1], top=True)
    >>> edge = graph.add_edge(left, john, "ARG1")
    >>> left.children("ARG1")[0].words()
    ['John']

    Tokens given as strings are looked up in `text`, or joined by spaces to make it.
    Graphs are equal when their framework, text, tokens and annotation are; node ids, the order
    of nodes and edges, `id`, `metadata` and `extra` (how a file wrote it) do not count.
    """

    def __init__(
        self,
        tokens: Iterable[str | Token] = (),
        *,
        text: str | None = None,
        framework: str | None = None,
        id: str | int | None = None,
        metadata: dict[str, str] | None = None,
    ) -> None:
        if isinstance(tokens, str):
            raise GraphparseError("a Graph takes a list of tokens; pass a sentence as text=")
        self.text = text or ""
        self.tokens: list[Token] = []
        if given := list(tokens):
            forms = [token if isinstance(token, str) else token.form for token in given]
            self.text = " ".join(forms) if text is None else text
            self.tokens = [token for token in given if isinstance(token, Token)]
            if len(self.tokens) < len(given):
                self.tokens = _locate(forms, self.text)
        self.framework = framework.lower() if framework else None
        self.id = None if id is None else str(id)
        self.metadata = metadata or {}
        self.extra: dict[str, Any] = {}
        self.multiword_tokens: list[MultiwordToken] = []
        self.nodes: list[Node] = []
        self.edges: list[Edge] = []
        self.tops: list[Node] = []

    @property
    def empty_nodes(self) -> list[Node]:
        """The empty nodes of enhanced UD, in the order in which they stand in the sentence."""
        empty = [node for node in self.nodes if node.after is not None]
        return sorted(empty, key=lambda node: node.after or 0)

    def add_node(
        self,
        label: str | None = None,
        *,
        tokens: Iterable[int] = (),
        anchors: Iterable[Span] = (),
        properties: dict[str, Value] | None = None,
        top: bool = False,
        after: int | None = None,
        id: str | None = None,
    ) -> Node:
        """Add a node over `tokens` (indices from 0), over `anchors` (characters), or neither."""
        indices = tuple(tokens)
        for index in indices:
            if not 0 <= index < len(self.tokens):
                raise GraphparseError(f"no token {index} in a sentence of {len(self.tokens)}")
        node = Node(self, label, indices, tuple(anchors), properties or {}, after, id, {}, [], [])
        self.nodes.append(node)
        if top:
            self.tops.append(node)
        return node

    def add_edge(self, source: Node, target: Node, *labels: str, **attributes: Value) -> Edge:
        """Add an edge, as in `add_edge(scene, john, "A", remote=True)`. False means absent."""
        if source.graph is not self or target.graph is not self:
            raise GraphparseError("an edge must join two nodes of its own graph")
        if attributes:
            attributes = {name: value for name, value in attributes.items() if value is not False}
        edge = Edge(source, target, labels, attributes, {})
        self.edges.append(edge)
        source.outgoing.append(edge)
        target.incoming.append(edge)
        return edge

    def remove_edge(self, edge: Edge) -> None:
        """Remove an edge and keep its ends."""
        self.edges.remove(edge)
        edge.source.outgoing.remove(edge)
        edge.target.incoming.remove(edge)

    def remove_node(self, node: Node) -> None:
        """Remove a node with the edges that touch it."""
        for edge in {*node.incoming, *node.outgoing}:
            self.remove_edge(edge)
        self.nodes.remove(node)
        if node in self.tops:
            self.tops.remove(node)

    def copy(self) -> Graph:
        """A copy that shares nothing with this graph."""
        try:
            copied: Graph = pickle.loads(pickle.dumps(self))  # Far faster than deepcopy.
        except (pickle.PicklingError, AttributeError, TypeError):  # As for a lambda in `extra`.
            copied = copy.deepcopy(self)
        return copied

    def to_networkx(self) -> networkx.MultiDiGraph[int]:
        """The graph for networkx, with each node named by its position in `nodes`."""
        import networkx

        result: networkx.MultiDiGraph[int] = networkx.MultiDiGraph()
        result.graph.update(id=self.id, text=self.text, framework=self.framework)
        position, tops = {node: index for index, node in enumerate(self.nodes)}, set(self.tops)
        for node, index in position.items():
            place = {"tokens": node.tokens, "anchors": node.anchors, "top": node in tops}
            result.add_nodes_from([(index, {**node.properties, **place, "label": node.label})])
        for edge in self.edges:
            data = {**edge.attributes, "label": edge.label, "labels": edge.labels}
            result.add_edges_from([(position[edge.source], position[edge.target], data)])
        return result

    def __eq__(self, other: object) -> bool:
        from graphparse.equality import equal

        return equal(self, other) if isinstance(other, Graph) else NotImplemented

    def __getstate__(self) -> dict[str, Any]:
        # Flat, because pickle would recurse along every path of linked nodes.
        position = {node: index for index, node in enumerate(self.nodes)}
        return self.__dict__ | {
            "nodes": [
                (n.label, n.tokens, n.spans, n.properties, n.after, n.id, n.extra)
                for n in self.nodes
            ],
            "edges": [
                (
                    position[e.source],
                    position[e.target],
                    e.labels,
                    e.attributes,
                    e.extra,
                    e.confidence,
                )
                for e in self.edges
            ],
            "tops": [position[top] for top in self.tops],
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, edges=[])
        self.nodes = [Node(self, *fields, [], []) for fields in state["nodes"]]  # type: ignore[call-arg]
        self.tops = [self.nodes[index] for index in state["tops"]]
        for source, target, labels, attributes, extra, *confidence in state["edges"]:
            # A pickle of 0.1 has no confidence.
            edge = Edge(
                self.nodes[source], self.nodes[target], labels, attributes, extra, *confidence
            )
            self.edges.append(edge)
            edge.source.outgoing.append(edge)
            edge.target.incoming.append(edge)

    def __repr__(self) -> str:
        name = " ".join(part for part in (self.framework, self.id) if part)
        return f"<Graph {name} {self.text!r}: {len(self.nodes)} nodes, {len(self.edges)} edges>"

    def __str__(self) -> str:
        from graphparse.drawing import to_text

        return to_text(self)

    def _repr_svg_(self) -> str:
        from graphparse.drawing import to_svg

        return to_svg(self)


def _locate(forms: list[str], text: str) -> list[Token]:
    """Tokens for `forms`, which must appear in `text` in that order."""
    tokens, end = [], 0
    for form in forms:
        start = text.find(form, end)
        if start < 0:
            raise GraphparseError(f"the token {form!r} is not in the text after character {end}")
        end = start + len(form)
        tokens.append(Token(form, start, end))
    return tokens
