"""Any graph in EDS.

Each row is a node with its notes as properties, and a word has its form as constant.
"""

from collections import Counter

from graphparse.converters.carrying import (
    coded,
    id_with_notes,
    role_spelling,
    sentence_for,
    split_id,
    table_of,
    variables,
)
from graphparse.converters.escapes import PercentCode
from graphparse.converters.table import Row, Table
from graphparse.graph import Graph

_EDS_KEY = PercentCode(r"^(?=carg\Z).")
_EDS_ROLE = PercentCode(r"~")


def embed(table: Table) -> Graph:
    """The graph for the writer."""
    sentence = sentence_for(table, [row.form or "" for row in table.words], None)
    graph = Graph(text=sentence.text, framework="eds", id=id_with_notes(table.id, table.notes))
    nodes = {}
    for index, (row, variable) in enumerate(variables(table).items()):
        node = nodes[row] = graph.add_node(row.label, id=variable)
        node.properties.update(coded(row.notes, _EDS_KEY.encode))
        if row.form:
            node.properties["carg"] = row.form
            node.spans = ((sentence.tokens[index].start, sentence.tokens[index].end),)
        if row.top and graph.tops:
            node.properties["Top"] = "True"
        elif row.top:
            graph.tops.append(node)
    # Other readers keep one edge for each role, whatever its case, so repeats are A, A~2, A~3.
    counts: Counter[tuple[Row, str]] = Counter()
    spelling = role_spelling(table.notes)
    for source, target, label in table.arcs:
        counts[source, label.upper()] += 1
        count = counts[source, label.upper()]
        role = _EDS_ROLE.encode(label.translate(spelling)) + (f"~{count}" if count > 1 else "")
        graph.add_edge(nodes[source], nodes[target], role)
    return graph


def extract(graph: Graph) -> Table:
    """The table in a graph from the reader."""
    id, table_notes = split_id(graph.id)
    rows = {}
    for node in sorted(graph.nodes, key=lambda node: node.spans):
        notes = {name: str(value) for name, value in node.properties.items()}
        form, top = notes.pop("carg", None), notes.pop("Top", None) == "True"
        rows[node] = Row(form, node.label, coded(notes, _EDS_KEY.decode), top)
    spelling = role_spelling(table_notes)
    table = table_of(
        graph, rows, lambda role: _EDS_ROLE.decode(role.split("~")[0]).translate(spelling)
    )
    table.id, table.notes = id, table_notes
    return table
