"""Any graph in UCCA XML.

Each row is a unit, under a root that stands for the sentence. So that the primary
edges make a tree, as UCCA's tools expect, all edges outside a spanning tree are remote.
"""

import re

from graphparse.converters.carrying import CONTROL, coded, sentence_for, table_of
from graphparse.converters.escapes import PercentCode
from graphparse.converters.table import TOKEN_ARC, Notes, Row, Table
from graphparse.errors import GraphparseError
from graphparse.graph import Edge, Graph, Node

# Notes whose names mean something to UCCA's tools, or to us, are written with x- before them.
_TAKEN = re.compile(
    r"x-.*|text|type|label|paragraph(_position)?|remote|implicit|uncertain|suggest", re.DOTALL
)
_CATEGORY = PercentCode(rf"[{CONTROL}]|^(?=(?:Terminal|LA|LR|U)\Z).")
_TOP, _PART = "Top", "Part"


def _as_attributes(notes: Notes, label: str | None = None) -> Notes:
    attributes = coded(notes, lambda key: f"x-{key}" if _TAKEN.fullmatch(key) else key)
    return attributes if label is None else {"label": label, **attributes}


def _as_row(form: str | None, attributes: Notes) -> Row:
    notes = dict(attributes)
    label = notes.pop("label", None)
    return Row(form, label, coded(notes, lambda key: key.removeprefix("x-")))


def embed(table: Table) -> Graph:
    """The graph for the writer."""
    graph = sentence_for(table, [row.form or "" for row in table.words], "ucca")
    graph.metadata = _as_attributes(table.notes)
    root, nodes = graph.add_node(top=True), {}
    for index, row in enumerate(table.rows):
        nodes[row] = graph.add_node(tokens=[index] if row.form else [])
        owner = graph.tokens[index] if row.form else nodes[row]
        owner.properties.update(_as_attributes(row.notes, row.label))
    for source, target, label in table.arcs:
        graph.add_edge(nodes[source], nodes[target], _CATEGORY.encode(label), remote=True)
    reached = {root}
    for row in sorted(table.rows, key=lambda row: (not row.top, bool(nodes[row].incoming))):
        if row.top or nodes[row] not in reached:
            graph.add_edge(root, nodes[row], _TOP if row.top else _PART, remote=True)
            _make_primary(root.outgoing[-1:], reached)
    return graph


def _make_primary(edges: list[Edge], reached: set[Node]) -> None:
    """Follow the edges, and make primary the first that leads to each new unit."""
    for edge in edges:
        if edge.target not in reached:
            reached.add(edge.target)
            edge.attributes.clear()
            edges += edge.target.outgoing


def extract(graph: Graph) -> Table:
    """The table in a graph from the reader."""
    words = [_as_row(token.form, token.properties) for token in graph.tokens]
    rows: dict[Node, Row] = {}
    for node in graph.nodes:
        if len(node.tokens) > 1 or (node.tokens and node.properties):
            raise GraphparseError(
                f"unit {node.id} holds a word, so it can have no other, and no attributes; "
                f"tie other units to words with {TOKEN_ARC} edges"
            )
        if node not in graph.tops:
            attributes = {name: str(value) for name, value in node.properties.items()}
            rows[node] = words[node.tokens[0]] if node.tokens else _as_row(None, attributes)
    graph.tops = [top for root in graph.tops for top in root.children(_TOP) if top in rows]
    table = table_of(graph, rows, _CATEGORY.decode)
    table.rows = words + [row for row in table.rows if row.form is None]
    table.notes = _as_row(None, graph.metadata).notes
    return table
