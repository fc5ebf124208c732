"""What the `carry_*` modules share.

Each has `embed`, which shapes a `Table` into a graph that its format's writer takes as one of its
own, and `extract`, which undoes that for what the reader returns. Each escapes only what its
format cannot hold.
"""

import itertools
from collections.abc import Callable, Iterable

from graphparse.converters.escapes import PercentCode
from graphparse.converters.offsets import place, place_in_own_text
from graphparse.converters.source import FRAMEWORK
from graphparse.converters.table import Notes, Row, Table
from graphparse.graph import Graph, Node, Token

CONTROL = r"\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff"
ITEM = PercentCode(rf"[\s|{CONTROL}]")
_ITEM_KEY = PercentCode(rf"[\s|={CONTROL}]|^(?=NoTokens\Z).")
_COLON_FOR_DOT = str.maketrans(":.", ".:")


def packed(notes: Notes) -> str:
    """Notes as `name=value|name=value`."""
    return "|".join(f"{_ITEM_KEY.encode(k)}={ITEM.encode(v)}" for k, v in notes.items())


def unpacked(text: str) -> Notes:
    items = [item.partition("=") for item in text.split("|") if item]
    return {_ITEM_KEY.decode(key): ITEM.decode(value) for key, _, value in items}


def coded(notes: Notes, key: Callable[[str], str], value: Callable[[str], str] = str) -> Notes:
    return {key(name): value(note) for name, note in notes.items()}


def id_with_notes(id: str | None, notes: Notes) -> str:
    """For formats whose one free field is the id: `id|graphparse_framework=ucca|name=value`."""
    return f"{id or ''}|{packed(notes)}"


def split_id(id: str | None) -> tuple[str | None, Notes]:
    """The inverse of `id_with_notes`."""
    name, mark, rest = (id or "").partition(f"|{FRAMEWORK}=")
    return (name or None, unpacked(mark + rest)) if mark else (id, {})


def sentence_for(table: Table, forms: Iterable[str], framework: str | None) -> Graph:
    """A graph without nodes. Where its text cannot be the table's, that becomes a note."""
    graph = Graph([Token(form, 0, 0) for form in forms], framework=framework, id=table.id)
    if not place(graph, table.text):
        table.notes["Text"] = table.text
        place_in_own_text(graph)
    return graph


def table_of(graph: Graph, rows: dict[Node, Row], decode: Callable[[str], str]) -> Table:
    """The table of a graph that has a node for each row."""
    for top in graph.tops:
        rows[top].top = True
    edges = [edge for edge in graph.edges if edge.source in rows and edge.target in rows]
    arcs = [(rows[edge.source], rows[edge.target], decode(edge.label)) for edge in edges]
    return Table(graph.id, graph.text, graph.metadata, list(rows.values()), arcs)


def role_spelling(notes: Notes) -> dict[int, int]:
    """UD's `obl:in` is `obl.in` where a colon is syntax. The swap is its own inverse."""
    return _COLON_FOR_DOT if notes.get(FRAMEWORK) in ("ud", "eud") else {}


def variables(table: Table) -> dict[Row, str]:
    words, others = itertools.count(1), itertools.count(1)
    return {r: f"n{next(others)}" if r.form is None else f"w{next(words)}" for r in table.rows}
