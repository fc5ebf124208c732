"""From one JSON object of an MRP file to a `Graph`, checking the type of all that it uses."""

from typing import Any, TypeVar

from graphparse.converters.confidences import CONFIDENCE
from graphparse.converters.mrp_conventions import (
    BILEXICAL,
    constant_kind,
    implied_columns,
    implied_tokens,
    token_positions,
    tokens_under,
)
from graphparse.converters.penman_tree import normal_role
from graphparse.errors import GraphparseError
from graphparse.graph import Edge, Graph, MultiwordToken, Node, Span, Token, Value

Record = dict[str, Any]
T = TypeVar("T")

_JSON_NAMES = {
    str: "a string",
    int: "an integer",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def _checked(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise GraphparseError(f"{what} must be {_JSON_NAMES[kind]}, not {str(value)[:40]}")
    return value


def _required(record: Record, key: str, kind: type[T]) -> T:
    """Take a value out of `record`, so that what is left in the end are the keys we do not use."""
    if key not in record:
        raise GraphparseError(f'"{key}" is missing')
    return _checked(record.pop(key), kind, f'"{key}"')


def _optional(record: Record, key: str, kind: type[T]) -> T | None:
    value = record.pop(key, None)
    return None if value is None else _checked(value, kind, f'"{key}"')


def _list(record: Record, key: str, kind: type[T]) -> list[T]:
    items = _optional(record, key, list) or []
    return [_checked(item, kind, f'each of "{key}"') for item in items]


def _strings(record: Record, key: str) -> dict[str, str]:
    values = _optional(record, key, dict) or {}
    return {name: _checked(value, str, f'"{name}"') for name, value in values.items()}


def _value(value: object) -> Value:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    return value if isinstance(value, bool) else _checked(value, str, "a value")


def _pairs(record: Record, key: str) -> list[tuple[str, Value]]:
    names, values = _list(record, key, str), _optional(record, "values", list) or []
    if len(names) != len(values):
        raise GraphparseError(f'"{key}" has {len(names)} names for {len(values)} "values"')
    return list(zip(names, map(_value, values), strict=True))


def _named(record: Record, key: str) -> dict[str, Value]:
    pairs = _pairs(record, key)
    if len(dict(pairs)) < len(pairs):
        raise GraphparseError(f'"{key}" repeats a name: {[name for name, _ in pairs]}')
    return dict(pairs)


def _span(record: Record, text: str) -> Span:
    start, end = _required(record, "from", int), _required(record, "to", int)
    if not 0 <= start <= end or 0 < len(text) < end:
        raise GraphparseError(f"the anchor {start}:{end} is not in the input")
    return start, end


def graph_from(record: object, framework: str | None) -> Graph:
    """The graph in `record`, which is used up. `framework` serves if it names none."""
    fields = _checked(record, dict, "a line")
    if not fields.keys() & {"id", "input", "nodes"}:
        raise GraphparseError('an MRP graph has "id", "input" or "nodes", and this has none')
    name = fields.pop("id", None)
    graph = Graph(
        text=_optional(fields, "input", str) or "",
        framework=(_optional(fields, "framework", str) or "").lower() or framework,
        id=None if name is None else str(_value(name)),
        metadata=_strings(fields, "metadata"),
    )
    records = _list(fields, "nodes", dict)
    anchors = [tuple(_span(a, graph.text) for a in _list(r, "anchors", dict)) for r in records]
    has_tokens = "tokens" in fields
    _add_tokens(graph, fields, anchors)
    positions = token_positions(graph)
    nodes: dict[int, Node] = {}
    for node, spans in zip(records, anchors, strict=True):
        number = _required(node, "id", int)
        if number in nodes:
            raise GraphparseError(f"two nodes have the id {number}")
        nodes[number] = _add_node(graph, node, spans, positions)
        nodes[number].id = _optional(node, "name", str) or str(number)
    graph.tops = [_node(nodes, number) for number in dict.fromkeys(_list(fields, "tops", int))]
    latest: dict[object, Edge] = {}
    for edge in _list(fields, "edges", dict):
        _add_edge(graph, edge, nodes, latest)
    _fill_columns(graph, has_tokens)
    graph.extra["mrp"] = fields
    return graph


def _node(nodes: dict[int, Node], number: int) -> Node:
    if number not in nodes:
        raise GraphparseError(f"there is no node {number}")
    return nodes[number]


def _add_tokens(graph: Graph, fields: Record, anchors: list[tuple[Span, ...]]) -> None:
    if "tokens" not in fields:
        spans = [span for spans in anchors for span in spans]
        graph.tokens = implied_tokens(graph.framework, graph.text, spans)
    for token in _list(fields, "tokens", dict):
        form, span = _required(token, "form", str), _span(token, graph.text)
        arc = _optional(token, "head", int), _optional(token, "deprel", str)
        graph.tokens.append(Token(form, *span, _strings(token, "properties"), *arc))
    for word in _list(fields, "multiword_tokens", dict):
        first, last = _required(word, "first", int), _required(word, "last", int)
        if not 0 <= first <= last < len(graph.tokens):
            raise GraphparseError(f"there are no tokens {first} to {last}")
        form, properties = _required(word, "form", str), _strings(word, "properties")
        graph.multiword_tokens.append(MultiwordToken(form, first, last, properties))


def _add_node(
    graph: Graph, record: Record, anchors: tuple[Span, ...], positions: dict[Span, int]
) -> Node:
    listed = "tokens" in record
    tokens = _list(record, "tokens", int) if listed else tokens_under(anchors, positions)
    label, after = _optional(record, "label", str), _optional(record, "after", int)
    node = graph.add_node(label, tokens=tokens, after=after)
    if anchors and (anchors != node.anchors or graph.framework == "eds"):
        node.spans = anchors
    if graph.framework == "amr":
        _add_constants(node, record)
        own = _optional(record, "own_properties", dict) or {}
        node.properties = {name: _value(value) for name, value in own.items()}
    else:
        node.properties = _named(record, "properties")
    node.extra["mrp"] = record
    return node


def _add_constants(node: Node, record: Record) -> None:
    pairs, details = _pairs(record, "properties"), _list(record, "constants", dict)
    if details and len(details) != len(pairs):
        raise GraphparseError(f'{len(details)} "constants" describe {len(pairs)} "properties"')
    for (role, value), detail in zip(pairs, details or [{} for _ in pairs], strict=True):
        kind = _optional(detail, "kind", str) or constant_kind(node.label, role, str(value))
        tokens = _list(detail, "tokens", int)
        leaf = node.graph.add_node(str(value), tokens=tokens, properties={"constant": kind})
        edge = node.graph.add_edge(node, leaf, role)
        if CONFIDENCE in detail:
            edge.confidence, edge.extra["mrp"] = _confidence(detail), {role: detail}


def _add_edge(
    graph: Graph, record: Record, nodes: dict[int, Node], latest: dict[object, Edge]
) -> None:
    source, target = (_node(nodes, _required(record, end, int)) for end in ("source", "target"))
    label, inverted = _optional(record, "label", str), False
    if graph.framework == "amr" and label and not _optional(record, "literal", bool):
        label, inverted = normal_role(label)
        if inverted:
            source, target = target, source
            record.pop("normal", None)
    old_key = "properties" in record
    attributes = _named(record, "properties" if old_key else "attributes")
    attributes = {name: value for name, value in attributes.items() if value is not False}
    joins = _optional(record, "joins", bool)
    key = (source, target, frozenset(attributes.items()))
    edge = latest.get(key) if (graph.framework == "ucca" if joins is None else joins) else None
    if edge is None:
        edge = latest[key] = graph.add_edge(source, target)
        edge.attributes = attributes
        edge.extra.update(inverted=inverted, mrp={}, mrp_old_key=old_key)
    edge.labels += () if label is None else (label,)
    edge.extra["mrp"][label] = record
    if CONFIDENCE in record:
        edge.confidence = _confidence(record)


def _confidence(record: Record) -> float | None:
    """The number under "confidence". The key stays, so that a file is written as it was read."""
    value = record[CONFIDENCE]
    return float(value) if type(value) in (int, float) and 0 <= value <= 1 else None


def _fill_columns(graph: Graph, has_tokens: bool) -> None:
    for node in graph.nodes:
        for index in node.tokens:
            columns = graph.tokens[index].properties
            if not has_tokens:
                columns.update(implied_columns(graph, node))
            pos = node.properties.get("pos")
            if graph.framework in BILEXICAL and len(node.tokens) == 1 and isinstance(pos, str):
                if not has_tokens:
                    columns.setdefault("xpos", pos)
                if columns.get("xpos") == pos:
                    del node.properties["pos"]
