"""Any graph as a table of rows and arcs with nothing but strings, and back.

Every format can carry a table (see `carrying`), so this is the one place that knows how tokens,
anchors, properties and edge attributes are spelt outside their own notation:

- Each word has a row. A node that is just that word shares it; any other node has its own row,
  with a `Token` arc to each of its words.
- An arc's label is the edge's labels joined by `+`, then `*` if remote, then `;name=value`.
- All else is a note on a row or on the table. Capitalised notes such as `Spans` are ours.
"""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field

from graphparse.converters.escapes import PercentCode
from graphparse.converters.offsets import place, place_in_own_text
from graphparse.converters.source import FRAMEWORK
from graphparse.errors import GraphparseError
from graphparse.graph import Edge, Graph, MultiwordToken, Node, Span, Token, Value

Notes = dict[str, str]

TOKEN_ARC = "Token"
NODE_PREFIX = "Node."

_LABELLED_BY_LEMMA = ("dm", "psd")
_ONE_NODE_A_WORD = ("eud", "ucca-bilexical-dag")
_EMPTY = '""'
_RESERVED = "After|Arcs|Deprel|Form|Head|Id|Node|Span|Spans|Text|Tokens|Top|SpaceAfter"
# Each of these escapes the first character of a string that would be taken for something else.
_FORM = PercentCode(rf"^(?={_EMPTY}\Z).")
_VALUE = PercentCode(rf"^(?=(?:{_EMPTY}|_|True|False)\Z).")
_KEY = PercentCode(rf"^(?=(?:{_EMPTY}|_|{_RESERVED}|{FRAMEWORK})\Z|Node\.|Multiword).")
_ARC_PART = PercentCode(rf"[+*;=]|^(?=(?:{_EMPTY}|_|{TOKEN_ARC}|Top|Part)\Z).")


@dataclass(eq=False)
class Row:
    """A word, if it has a `form`, or else a node. The `label` of a word is its lemma."""

    form: str | None
    label: str | None = None
    notes: Notes = field(default_factory=dict)
    top: bool = False
    after: int = 0
    """For a node, how many words had best come before it. It is never read back."""


@dataclass
class Table:
    """A sentence with its rows, words first, and the labelled arcs between them."""

    id: str | None
    text: str
    notes: Notes
    rows: list[Row]
    arcs: list[tuple[Row, Row, str]]

    @property
    def words(self) -> list[Row]:
        return [row for row in self.rows if row.form is not None]


def to_table(graph: Graph, *, needs_words: bool) -> Table:
    """The table for a graph. If it `needs_words` and has none, its text is split at spaces."""
    notes = {FRAMEWORK: graph.framework or "none"}
    notes |= {_encode(key, _KEY): value for key, value in graph.metadata.items()}
    table = Table(graph.id, graph.text, notes, _word_rows(graph), [])
    starts = [token.start for token in graph.tokens]
    if needs_words and not graph.tokens and (words := list(re.finditer(r"\S+", graph.text))):
        notes["Tokens"] = "none"
        table.rows = [Row(_encode(word[0], _FORM)) for word in words]
        starts = [word.start() for word in words]
    if graph.nodes:
        _add_nodes(graph, table, starts)
    elif any(token.head is not None for token in graph.tokens):
        _draw_basic_tree(graph, table)
    return table


def from_table(table: Table) -> Graph:
    """The graph for a table, which may have been edited and is used up."""
    notes, words = table.notes, table.words
    framework = notes.pop(FRAMEWORK).lower()
    if not re.fullmatch(r"[\w.+-]+", framework):
        raise GraphparseError(f"'{framework[:40]}' is not the name of a framework")
    graph = Graph(framework=None if framework == "none" else framework, id=table.id)
    if notes.pop("Arcs", None):
        _fold_basic_tree(table)
    made_up = notes.pop("Tokens", None)
    text = notes.pop("Text", table.text)
    graph.metadata = {_decode(key, _KEY): value for key, value in notes.items()}
    _read_words(graph, words, text)
    _read_nodes(graph, table)
    if made_up and not any(node.tokens for node in graph.nodes):
        graph.tokens, graph.text = [], text
    return graph


def _encode(value: Value, code: PercentCode = _VALUE) -> str:
    return str(value) if isinstance(value, bool) else code.encode(str(value)) or _EMPTY


def _decode(text: str, code: PercentCode = _VALUE) -> str:
    return "" if text == _EMPTY else code.decode(text)


def _decode_value(text: str) -> Value:
    return text == "True" if text in ("True", "False") else _decode(text)


def _noted(properties: dict[str, str] | dict[str, Value], prefix: str = "") -> Notes:
    return {prefix + _encode(key, _KEY): _encode(value) for key, value in properties.items()}


def _take(notes: Notes, prefix: str) -> Notes:
    """Remove the notes whose names start with `prefix`, and return them without it."""
    return {key[len(prefix) :]: notes.pop(key) for key in list(notes) if key.startswith(prefix)}


def _numbers(name: str, note: str, pattern: str) -> list[int]:
    """The numbers in a note whose `pattern` has N for each."""
    if not re.fullmatch(pattern.replace("N", "[0-9]{1,9}"), note):
        raise GraphparseError(f"{name} is '{note[:40]}', and should look like {pattern}")
    return [int(number) for number in re.findall("[0-9]+", note)]


def _span_note(spans: tuple[Span, ...]) -> str:
    return "+".join(f"{start}-{end}" for start, end in spans)


def _spans(name: str, note: str) -> tuple[Span, ...]:
    pairs = [_numbers(name, part, "N-N") for part in note.split("+")]
    return tuple((start, end) for start, end in pairs)


def _word_rows(graph: Graph) -> list[Row]:
    implied = Graph([Token(token.form, 0, 0) for token in graph.tokens])
    implied.multiword_tokens = graph.multiword_tokens
    placed = place(implied, graph.text)
    rows = []
    for token, usual in zip(graph.tokens, implied.tokens, strict=True):
        notes = _noted(token.properties)
        if token.head is not None:
            notes["Head"] = str(token.head)
        if token.deprel is not None:
            notes["Deprel"] = _encode(token.deprel)
        if not placed or (token.start, token.end) != (usual.start, usual.end):
            notes["Span"] = _span_note(((token.start, token.end),))
        rows.append(Row(_encode(token.form, _FORM), notes.pop("lemma", None), notes))
    for multiword in graph.multiword_tokens:
        size = str(multiword.last - multiword.first + 1)
        notes = {"Multiword": _encode(multiword.form), "MultiwordSize": size}
        rows[multiword.first].notes |= notes | _noted(multiword.properties, "Multiword.")
    return rows


def _read_words(graph: Graph, words: list[Row], text: str) -> None:
    for index, row in enumerate(words):
        notes = {k: v for k, v in row.notes.items() if k != "Node" and k[:5] != NODE_PREFIX}
        token = Token(_decode(row.form or "", _FORM), 0, 0)
        if "Head" in notes:
            (token.head,) = _numbers("Head", notes.pop("Head"), "N")
            if token.head > len(words):
                raise GraphparseError(f"the head {token.head} of word {index + 1} is no word")
        if "Deprel" in notes:
            token.deprel = _decode(notes.pop("Deprel"))
        if "Multiword" in notes:
            _read_multiword(graph, index, notes, len(words))
        if row.label is not None:
            notes["lemma"] = row.label
        notes.pop("Span", None)
        token.properties = {_decode(key, _KEY): _decode(value) for key, value in notes.items()}
        graph.tokens.append(token)
    if all("Span" in row.notes for row in words):
        graph.text = text
    elif not place(graph, text):  # A word has been changed, and the text has not.
        place_in_own_text(graph)
    for token, row in zip(graph.tokens, words, strict=True):
        if "Span" in row.notes and graph.text == text:
            token.start, token.end = _spans("Span", row.notes["Span"])[0]


def _read_multiword(graph: Graph, index: int, notes: Notes, length: int) -> None:
    (size,) = _numbers("MultiwordSize", notes.pop("MultiwordSize", ""), "N")
    earlier = graph.multiword_tokens
    if not 0 < size <= length - index or (earlier and earlier[-1].last >= index):
        raise GraphparseError(f"the multiword token at word {index + 1} does not fit")
    own = _take(notes, "Multiword.")
    properties = {_decode(key, _KEY): _decode(value) for key, value in own.items()}
    form = _decode(notes.pop("Multiword"))
    earlier.append(MultiwordToken(form, index, index + size - 1, properties))


def _draw_basic_tree(graph: Graph, table: Table) -> None:
    """Where the basic tree is all the structure there is, it is shown as arcs."""
    table.notes["Arcs"] = "basic"
    for token, row in zip(graph.tokens, table.rows, strict=True):
        if token.head is None or token.deprel is None:
            continue
        del row.notes["Head"]
        row.top = token.head == 0
        if token.head:
            table.arcs.append((table.rows[token.head - 1], row, _encode(token.deprel, _ARC_PART)))
        if token.head or token.deprel == "root":
            del row.notes["Deprel"]


def _fold_basic_tree(table: Table) -> None:
    numbers = {row: str(number) for number, row in enumerate(table.words, 1)}
    arcs = [(numbers.get(source), target, label) for source, target, label in table.arcs]
    for head, row, label in [*arcs, *(("0", row, "root") for row in table.rows if row.top)]:
        if head is None or row not in numbers or "Head" in row.notes:
            raise GraphparseError(f"a basic tree has only words, each with one head; see '{label}'")
        row.notes["Head"], row.top = head, False
        row.notes.setdefault("Deprel", _encode(_decode(label, _ARC_PART)))
    table.arcs = []


def _usual_label(graph: Graph, index: int) -> str | None:
    lemma = graph.tokens[index].properties.get("lemma")
    return lemma if graph.framework in _LABELLED_BY_LEMMA else None


def _add_nodes(graph: Graph, table: Table, starts: list[int]) -> None:
    words, tops = table.words, set(graph.tops)
    free = set(words)
    own_notes = _node_notes(graph)
    rows: dict[Node, Row] = {}
    for node, position in _positions(graph, starts).items():
        notes = own_notes[node]
        word = words[node.tokens[0]] if len(node.tokens) == 1 else None
        if word and word in free and node.label == _usual_label(graph, node.tokens[0]):
            free.remove(word)
            rows[node] = word
            word.notes |= {NODE_PREFIX + key: value for key, value in notes.items()}
            if not (notes or node.incoming or node.outgoing or node in tops):
                word.notes["Node"] = "True"
        else:
            label = None if node.label is None else _encode(node.label)
            rows[node] = Row(None, label, notes, after=position)
            table.rows.append(rows[node])
            table.arcs += [(rows[node], words[index], TOKEN_ARC) for index in node.tokens]
        rows[node].top = node in tops
    table.arcs += [(rows[e.source], rows[e.target], _arc_label(e)) for e in graph.edges]


def _node_notes(graph: Graph) -> dict[Node, Notes]:
    all_notes = {}
    for node in graph.nodes:
        notes = all_notes[node] = _noted(node.properties)
        if node.spans:
            notes["Spans"] = _span_note(node.spans)
        if node.id and graph.framework not in _ONE_NODE_A_WORD:  # There, an id is a position.
            notes["Id"] = _encode(node.id)
    counts: Counter[int | None] = Counter()
    for node in graph.empty_nodes:
        counts[node.after] += 1
        all_notes[node]["After"] = f"{node.after}.{counts[node.after]}"
    return all_notes


def _positions(graph: Graph, starts: list[int]) -> dict[Node, int]:
    """For each node, the number of words before the first one under it."""
    anchored = {node: min(node.tokens) for node in graph.nodes if node.tokens}
    anchored |= {n: bisect_left(starts, n.spans[0][0]) for n in graph.nodes if n.spans}
    positions = dict(anchored)
    for node in sorted(anchored, key=anchored.__getitem__):
        climbing = [node]
        for child in climbing:
            for edge in child.incoming:
                if not edge.remote and edge.source not in positions:
                    positions[edge.source] = anchored[node]
                    climbing.append(edge.source)
    return {node: positions.get(node, len(starts)) for node in graph.nodes}


def _arc_label(edge: Edge) -> str:
    label = "+".join(_encode(label, _ARC_PART) for label in edge.labels) or "_"
    attributes = dict(edge.attributes)
    if attributes.get("remote") is True:
        del attributes["remote"]
        label += "*"
    for name, value in attributes.items():
        label += f";{_encode(name, _ARC_PART)}"
        if value is not True:
            label += f"={_encode(_encode(value), _ARC_PART)}"
    return label


def _add_edge(source: Node, target: Node, label: str) -> None:
    names, *attributes = label.split(";")
    parts = names.removesuffix("*").split("+")
    labels = [_decode(part, _ARC_PART) for part in parts if part not in ("_", "")]
    edge = source.graph.add_edge(source, target, *labels, remote=names.endswith("*"))
    for attribute in attributes:
        name, equals, value = attribute.partition("=")
        decoded = _decode_value(_decode(value, _ARC_PART)) if equals else True
        edge.attributes[_decode(name, _ARC_PART)] = decoded


def _read_nodes(graph: Graph, table: Table) -> None:
    indices = {row: index for index, row in enumerate(table.words)}
    linked = {source for source, _, _ in table.arcs}
    linked |= {target for _, target, label in table.arcs if label != TOKEN_ARC}
    nodes: dict[Row, Node] = {}
    ranks: dict[Node, int] = {}
    for row in table.rows:
        if row in indices:
            notes, index = _take(row.notes, NODE_PREFIX), indices[row]
            if not (notes or row in linked or row.top or "Node" in row.notes):
                continue
            node = graph.add_node(_usual_label(graph, index), tokens=[index], top=row.top)
        else:
            notes = row.notes
            node = graph.add_node(None if row.label is None else _decode(row.label), top=row.top)
        nodes[row] = node
        ranks[node] = _read_notes(node, notes)
    graph.nodes.sort(key=ranks.__getitem__)
    for source, target, label in table.arcs:
        if label != TOKEN_ARC:
            _add_edge(nodes[source], nodes[target], label)
        elif target in indices:
            nodes[source].tokens += (indices[target],)
        else:
            raise GraphparseError(f"a {TOKEN_ARC} arc must point to a word")
    for node in graph.nodes:
        node.tokens = tuple(sorted(node.tokens))


def _read_notes(node: Node, notes: Notes) -> int:
    """Give the node what its notes say, and return its rank among empty nodes in one place."""
    rank = 0
    if "After" in notes:
        node.after, rank = _numbers("After", notes.pop("After"), "N[.]N")
        if node.after > len(node.graph.tokens):
            raise GraphparseError(f"an empty node stands after word {node.after}, which is no word")
    if "Spans" in notes:
        node.spans = _spans("Spans", notes.pop("Spans"))
    if "Id" in notes:
        node.id = _decode(notes.pop("Id"))
    node.properties = {_decode(key, _KEY): _decode_value(value) for key, value in notes.items()}
    return rank
