"""Any graph in PENMAN.

Each row is a variable, each note a constant, and a word is aligned to its token.
"""

from graphparse.converters.carrying import (
    CONTROL,
    coded,
    role_spelling,
    sentence_for,
    table_of,
    variables,
)
from graphparse.converters.escapes import PercentCode
from graphparse.converters.table import TOKEN_ARC, Row, Table
from graphparse.errors import GraphparseError
from graphparse.graph import Graph, Node

_NO_LABEL = "_"
_ROLE = PercentCode(r"-(?=of\Z)|^(?=consist\Z|prep-(?:out|on-behalf)\Z).")
_ATTRIBUTE = PercentCode(r"-(?=of\Z)|^(?=constant\Z).")
_PENMAN_KEY = PercentCode(rf"[\s{CONTROL}]|-(?=json\Z)|^(?=(?:id|snt|tok)\Z).")


def embed(table: Table) -> Graph:
    """The graph for the writer."""
    graph = sentence_for(table, [row.form or "" for row in table.words], "amr")
    graph.metadata = coded(table.notes, _PENMAN_KEY.encode)
    nodes = {}
    for index, (row, variable) in enumerate(variables(table).items()):
        notes = {"Form": row.form} if row.form and row.label else {}
        notes |= coded(row.notes, _ATTRIBUTE.encode)
        nodes[row] = graph.add_node(
            row.label or row.form or _NO_LABEL,
            tokens=[index] if row.form else [],
            properties={**notes},
            top=row.top,
            id=variable,
        )
    spelling = role_spelling(table.notes)
    for source, target, label in table.arcs:
        graph.add_edge(nodes[source], nodes[target], _ROLE.encode(label.translate(spelling)))
    return graph


def extract(graph: Graph) -> Table:
    """The table in a graph from the reader."""
    words: dict[int, Row] = {}
    rows = {}
    for node in graph.nodes:
        if "constant" in node.properties:
            continue
        constants = [edge for edge in node.outgoing if "constant" in edge.target.properties]
        notes = {_ATTRIBUTE.decode(edge.label): edge.target.label or "" for edge in constants}
        if len(notes) < len(constants):
            raise GraphparseError(f"{node.id} has two values for one property")
        rows[node] = Row(None, None if node.label == _NO_LABEL else node.label, notes)
        if node.tokens:
            _take_as_word(node, rows[node], words)
    table = table_of(
        graph, rows, lambda role: _ROLE.decode(role).translate(role_spelling(graph.metadata))
    )
    in_order = [words.get(index, Row(token.form)) for index, token in enumerate(graph.tokens)]
    table.rows = in_order + [row for row in table.rows if row.form is None]
    table.notes = coded(graph.metadata, _PENMAN_KEY.decode)
    return table


def _take_as_word(node: Node, row: Row, words: dict[int, Row]) -> None:
    index = node.tokens[0]
    row.form = row.notes.pop("Form", None)
    if row.form is None:
        row.form, row.label = node.label, None
    if len(node.tokens) > 1 or row.form != node.graph.tokens[index].form or index in words:
        raise GraphparseError(
            f"{node.id} is aligned, so it must be the one node that spells word {index} of ::tok; "
            f"tie other nodes to words with :{TOKEN_ARC}"
        )
    words[index] = row
