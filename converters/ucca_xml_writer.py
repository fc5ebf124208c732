"""Writing UCCA XML.

The lines are put together here, since building a tree of lxml elements takes three times as long as
that. lxml spells any attribute that needs more than quotes around it.
"""

import itertools
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TextIO

from lxml import etree

from graphparse.converters.ucca_xml_conventions import (
    REMARKS,
    ROOT_ID,
    SUPPLIED,
    TERMINAL,
    TEXT,
    VALUE_CODE,
    encode_name,
    unit_type,
    usual_attributes,
)
from graphparse.errors import GraphparseError
from graphparse.graph import Graph, Node, Value
from graphparse.ucca.units import is_implicit

_SPECIAL = re.compile(r'[&<>"\x00-\x1f\ud800-\udfff\ufffe\uffff]')
_UNIT_ID = re.compile(r"1\.[1-9][0-9]*")
_NOTHING: dict[str, Any] = {}


def write(graphs: Iterable[Graph], stream: TextIO) -> None:
    """One graph as a `<root>`; several as such elements inside `<passages>`."""
    passages = (_serialised(graph, number) for number, graph in enumerate(graphs, 1))
    first = list(itertools.islice(passages, 2))
    if len(first) > 1:
        stream.writelines(itertools.chain(["<passages>\n"], first, passages, ["</passages>\n"]))
    else:
        stream.writelines(first)


def _serialised(graph: Graph, number: int) -> str:
    name = str(number) if graph.id is None else graph.id
    try:
        return _passage(graph, name)
    except ValueError as error:
        raise GraphparseError(f"sentence {name} cannot be written as XML: {error}") from None


@lru_cache(maxsize=256)
def _spelt(*attributes: tuple[str, str]) -> str:
    """Such as ` tag="A" slot="1"`."""
    return etree.tostring(etree.Element("x", dict(attributes)), encoding="unicode")[2:-2]


@lru_cache(maxsize=1024)
def _type(kind: str) -> str:
    return _spelt(("type", kind))


@lru_cache(maxsize=4096)
def _annotation(key: str, value: str) -> str:
    """The attribute for any key and value, even those that XML forbids."""
    name = encode_name(key)
    if "%" in value or _SPECIAL.search(value):
        return _spelt((name, VALUE_CODE.encode(value)))
    return f' {name}="{value}"'


def _described(indent: str, attributes: Mapping[str, Value], extra: Any = None) -> str:
    """The lines of `<attributes>` and of any `<extra>`."""
    coded = "".join([_annotation(k, str(v)) for k, v in attributes.items()]) if attributes else ""
    line = f"{indent}<attributes{coded}/>\n"
    return f"{line}{indent}<extra{_spelt(*extra.items())}/>\n" if extra else line


def _passage(graph: Graph, name: str) -> str:
    details = graph.extra.get("ucca-xml", {})
    extra = dict(details.get("extra", {}))
    if graph.text != " ".join([token.form for token in graph.tokens]):
        extra[TEXT] = VALUE_CODE.encode(graph.text)
    present = {key for token in graph.tokens for key in token.properties}
    supplied = [key for key in ("type", "paragraph", "paragraph_position") if key not in present]
    if supplied and graph.tokens:
        extra[SUPPLIED] = " ".join(supplied)
    root = _spelt(("passageID", name), *details.get("root", {"annotationID": "0"}).items())
    layers = details.get("layers", {})
    lines = [f"<root{root}>\n", _described("  ", graph.metadata, extra)]
    lines += _layer("0", layers, _tokens(graph, details.get("tokens", {})))
    if graph.nodes:
        ids = _unit_ids(graph)
        categories = any(len(e.labels) > 1 or "categories" in e.extra for e in graph.edges)
        lines += _layer("1", layers, [_unit(node, ids, categories) for node in graph.nodes])
    return "".join([*lines, "</root>\n"])


def _layer(name: str, layers: dict[str, Any], nodes: list[str]) -> list[str]:
    own = layers.get(name, {})
    described = _described("    ", own.get("attributes", {}), own.get("extra"))
    return [f'  <layer layerID="{name}">\n', described, *nodes, "  </layer>\n"]


def _node(id: str, kind: str, content: str) -> str:
    return f'    <node ID="{id}"{_type(kind)}>\n{content}    </node>\n'


def _tokens(graph: Graph, extras: dict[int, tuple[str, Any]]) -> list[str]:
    nodes = []
    for index, (token, attributes) in enumerate(
        zip(graph.tokens, usual_attributes(graph), strict=True)
    ):
        attributes |= token.properties
        attributes["text"] = token.form
        kind = attributes.pop("type")
        form, extra = extras.get(index, (None, None))
        content = _described("      ", attributes, extra if form == token.form else None)
        nodes.append(_node(f"0.{index + 1}", kind, content))
    return nodes


def _unit_ids(graph: Graph) -> dict[Node, str]:
    """The ids that units came with, where the format allows them, and new ones for the rest."""
    owners = dict.fromkeys([ROOT_ID], graph.tops[0] if graph.tops else None)
    for node in graph.nodes:
        if node.id and node is not owners[ROOT_ID] and _UNIT_ID.fullmatch(node.id):
            owners.setdefault(node.id, node)
    ids = {node: name for name, node in owners.items() if node is not None}
    free = (name for number in itertools.count(2) if (name := f"1.{number}") not in owners)
    return {node: ids.get(node) or next(free) for node in graph.nodes}


def _unit(node: Node, ids: dict[Node, str], categories: bool) -> str:
    own, kind = node.extra, unit_type(node)
    if "type" in own and own["type"][0] == kind:
        kind = own["type"][1]
    attributes, extra = node.properties, own.get("extra")
    if not node.tokens and own.get("implicit", is_implicit(node)):
        attributes = {"implicit": True, **attributes}
    if attributes.get(REMARKS) and isinstance(attributes[REMARKS], str):
        attributes = dict(attributes)
        extra = {**(extra or {}), REMARKS: VALUE_CODE.encode(str(attributes.pop(REMARKS)))}
    lines = [_described("      ", attributes, extra)]
    for index in node.tokens:
        flags, details = own.get("terminals", _NOTHING).get(index, (_NOTHING, _NOTHING))
        lines.append(_edge(f"0.{index + 1}", (TERMINAL,), flags, details, categories))
    for edge in node.outgoing:
        lines.append(_edge(ids[edge.target], edge.labels, edge.attributes, edge.extra, categories))
    return _node(ids[node], kind, "".join(lines))


def _edge(
    target: str,
    labels: tuple[str, ...],
    attributes: Mapping[str, Value],
    own: dict[str, Any],
    categories: bool,
) -> str:
    if not labels:
        raise ValueError("an edge has no category")
    kind = own["type"] if own and own.get("type") in labels else labels[0]
    content = _described("        ", attributes, own.get("extra"))
    if categories or "categories" in own:
        known = {category["tag"]: category for category in own.get("categories", ())}
        for label in labels:
            spelt = _spelt(*known.get(label, {"tag": label}).items())
            content += f"        <category{spelt}/>\n"
    return f'      <edge toID="{target}"{_type(kind)}>\n{content}      </edge>\n'
