"""Any graph in CoNLL-U.

Nodes are empty nodes, arcs are DEPS, and notes go to their own columns or to MISC.
"""

from graphparse.converters.carrying import (
    CONTROL,
    ITEM,
    coded,
    packed,
    sentence_for,
    table_of,
    unpacked,
)
from graphparse.converters.escapes import PercentCode
from graphparse.converters.table import Notes, Row, Table
from graphparse.errors import GraphparseError
from graphparse.graph import Graph

_CELL = PercentCode(rf"[{CONTROL}]|^\s|\s\Z|(?<=\s)\s")
_TAG = PercentCode(rf"[\s{CONTROL}]")
_COLUMNS = ("upos", "xpos", "feats")
_COMMENT_KEY = PercentCode(
    rf"[={CONTROL}]|^\s|\s\Z|^(?=(?:text|text_exact|sent_id|(?i:global\.columns))\Z)."
)


def embed(table: Table) -> Graph:
    """The graph for the writer."""
    words = table.words
    graph = sentence_for(table, [_CELL.encode(row.form or "") for row in words], None)
    graph.metadata = coded(table.notes, _COMMENT_KEY.encode, _CELL.encode)
    nodes = {}
    for index, (row, token) in enumerate(zip(words, graph.tokens, strict=True)):
        if "Head" in row.notes:
            token.head = int(row.notes.pop("Head"))
        if "Deprel" in row.notes:
            token.deprel = _TAG.encode(row.notes.pop("Deprel"))
        token.properties = _cells(row)
        nodes[row] = graph.add_node(tokens=[index], top=row.top)
    for row in table.rows[len(words) :]:
        nodes[row] = graph.add_node(properties={**_cells(row)}, top=row.top, after=row.after)
    for source, target, label in table.arcs:
        graph.add_edge(nodes[source], nodes[target], ITEM.encode(label))
    return graph


def _cells(row: Row) -> Notes:
    cells = {name: _TAG.encode(row.notes.pop(name)) for name in _COLUMNS if name in row.notes}
    if row.label is not None:
        cells["lemma"] = _CELL.encode(row.label)
    return cells | ({"misc": packed(row.notes)} if row.notes else {})


def extract(graph: Graph) -> Table:
    """The table in a graph from the reader."""
    if graph.multiword_tokens:
        raise GraphparseError("write a multiword token as Multiword= and MultiwordSize= in MISC")
    words = [_row_of_cells(_CELL.decode(token.form), token.properties) for token in graph.tokens]
    for row, token in zip(words, graph.tokens, strict=True):
        if token.head is not None:
            row.notes["Head"] = str(token.head)
        if token.deprel is not None:
            row.notes["Deprel"] = _TAG.decode(token.deprel)
    rows = dict(zip(graph.nodes, words, strict=False))
    for node in graph.nodes:
        cells = {name: str(cell) for name, cell in node.properties.items()}
        if label := cells.get("root"):
            raise GraphparseError(f"an arc from 0 marks a top, and is 0:root, not 0:{label}")
        if not node.tokens:
            if "form" in cells and cells.setdefault("lemma", cells["form"]) != cells["form"]:
                raise GraphparseError(f"{node.id} has two labels; write one, as its LEMMA")
            rows[node] = _row_of_cells(None, cells)
    table = table_of(graph, rows, ITEM.decode)
    table.rows = table.rows or words
    table.notes = coded(graph.metadata, _COMMENT_KEY.decode, _CELL.decode)
    return table


def _row_of_cells(form: str | None, cells: Notes) -> Row:
    notes = {name: _TAG.decode(cells[name]) for name in _COLUMNS if name in cells}
    notes |= unpacked(cells.get("misc", ""))
    notes.pop("SpaceAfter", None)  # The writer's own, from the offsets.
    return Row(form, _CELL.decode(cells["lemma"]) if "lemma" in cells else None, notes)
