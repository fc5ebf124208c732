"""Any graph in SDP.

Nodes are rows after the words, with their notes as frames. Words have only lemma and POS.
"""

from collections import defaultdict

from graphparse.converters.carrying import id_with_notes, packed, split_id, table_of, unpacked
from graphparse.converters.escapes import PercentCode
from graphparse.converters.source import FRAMEWORK
from graphparse.converters.table import Row, Table
from graphparse.errors import GraphparseError
from graphparse.graph import Graph

_NODE_TAG = "NODE"
_SDP_LABEL = PercentCode(r"[\s|]|^_\Z")


def embed(table: Table) -> Graph:
    """The graph for the writer."""
    graph = Graph([row.form or row.label or "_" for row in table.rows], framework="dm")
    nodes = {}
    for index, (row, token) in enumerate(zip(table.rows, graph.tokens, strict=True)):
        notes, tag = row.notes, _NODE_TAG
        if row.form is not None:
            tag = notes.get("xpos", "").replace(_NODE_TAG, "")
            notes = {key: note for key, note in notes.items() if key.split(".")[0] == "Node"}
        token.properties = {"lemma": row.label or "", "xpos": tag}
        nodes[row] = graph.add_node(tokens=[index], top=row.top)
        nodes[row].properties["frame"] = packed(notes)
    labels = defaultdict(list)
    for source, target, label in table.arcs:
        labels[source, target].append(_SDP_LABEL.encode(label))
    for (source, target), parallel in labels.items():
        graph.add_edge(nodes[source], nodes[target], "|".join(parallel))
    notes = {key: table.notes[key] for key in (FRAMEWORK, "Arcs", "Tokens") if key in table.notes}
    spaced = " ".join(row.form or "" for row in table.words)
    if table.text != spaced and any("Spans" in row.notes for row in table.rows):
        notes["Text"] = table.text
    graph.id = id_with_notes(table.id, notes)
    return graph


def extract(graph: Graph) -> Table:
    """The table in a graph from the reader."""
    rows = []
    for token in graph.tokens:
        lemma, tag = token.properties.get("lemma"), token.properties.get("xpos")
        if tag != _NODE_TAG:
            rows.append(Row(token.form, lemma, {"xpos": tag} if tag else {}))
        elif len(labels := {token.form, lemma} - {"_", None}) < 2:
            rows.append(Row(None, next(iter(labels), None)))
        else:
            raise GraphparseError(f"row {len(rows) + 1} is a node, so FORM and LEMMA must agree")
    for node in graph.nodes:
        rows[node.tokens[0]].notes |= unpacked(str(node.properties.get("frame", "")))
    table = table_of(graph, {node: rows[node.tokens[0]] for node in graph.nodes}, str)
    table.arcs = [
        (source, target, _SDP_LABEL.decode(label))
        for source, target, labels in table.arcs
        for label in labels.split("|")
    ]
    table.rows = rows
    table.text = " ".join(row.form or "" for row in table.words)
    table.id, table.notes = split_id(graph.id)
    return table
