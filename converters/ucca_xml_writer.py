"""Writing UCCA XML."""

import itertools
import re
from collections.abc import Iterable, Mapping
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
from graphparse.converters.ucca_xml_reader import Element
from graphparse.errors import GraphparseError
from graphparse.graph import Graph, Node, Value
from graphparse.ucca.units import is_implicit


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
        return etree.tostring(_passage(graph, name), encoding="unicode", pretty_print=True)
    except ValueError as error:
        raise GraphparseError(f"sentence {name} cannot be written as XML: {error}") from None


def _describe(element: Element, attributes: Mapping[str, Value], extra: Any = None) -> Element:
    coded = {encode_name(key): VALUE_CODE.encode(str(value)) for key, value in attributes.items()}
    etree.SubElement(element, "attributes", coded)
    if extra:
        etree.SubElement(element, "extra", extra)
    return element


def _passage(graph: Graph, name: str) -> Element:
    details = graph.extra.get("ucca-xml", {})
    extra = dict(details.get("extra", {}))
    if graph.text != " ".join(token.form for token in graph.tokens):
        extra[TEXT] = VALUE_CODE.encode(graph.text)
    present = {key for token in graph.tokens for key in token.properties}
    supplied = [key for key in ("type", "paragraph", "paragraph_position") if key not in present]
    if supplied and graph.tokens:
        extra[SUPPLIED] = " ".join(supplied)
    passage = etree.Element("root", details.get("root", {"annotationID": "0"}), passageID=name)
    _describe(passage, graph.metadata, extra)
    layers = details.get("layers", {})
    _write_tokens(graph, _layer(passage, "0", layers), details.get("tokens", {}))
    if graph.nodes:
        layer, ids = _layer(passage, "1", layers), _unit_ids(graph)
        categories = any(len(e.labels) > 1 or "categories" in e.extra for e in graph.edges)
        for node in graph.nodes:
            _write_unit(node, layer, ids, categories)
    return passage


def _layer(passage: Element, name: str, layers: dict[str, Any]) -> Element:
    own = layers.get(name, {})
    layer = etree.SubElement(passage, "layer", layerID=name)
    return _describe(layer, own.get("attributes", {}), own.get("extra"))


def _write_tokens(graph: Graph, layer: Element, extras: dict[int, tuple[str, Any]]) -> None:
    for index, (token, usual) in enumerate(zip(graph.tokens, usual_attributes(graph), strict=True)):
        attributes = usual | token.properties | {"text": token.form}
        kind = attributes.pop("type")
        form, extra = extras.get(index, (None, None))
        element = etree.SubElement(layer, "node", ID=f"0.{index + 1}", type=kind)
        _describe(element, attributes, extra if form == token.form else None)


def _unit_ids(graph: Graph) -> dict[Node, str]:
    """The ids that units came with, where the format allows them, and new ones for the rest."""
    owners = dict.fromkeys([ROOT_ID], graph.tops[0] if graph.tops else None)
    for node in graph.nodes:
        if node is not owners[ROOT_ID] and re.fullmatch(r"1\.[1-9][0-9]*", node.id or ""):
            owners.setdefault(node.id or "", node)
    ids = {node: name for name, node in owners.items() if node is not None}
    free = (name for number in itertools.count(2) if (name := f"1.{number}") not in owners)
    return {node: ids.get(node) or next(free) for node in graph.nodes}


def _write_unit(node: Node, layer: Element, ids: dict[Node, str], categories: bool) -> None:
    kind, implicit = unit_type(node), is_implicit(node)
    if node.extra.get("type", (None,))[0] == kind:
        kind = node.extra["type"][1]
    element = etree.SubElement(layer, "node", ID=ids[node], type=kind)
    flag: dict[str, Value] = (
        {"implicit": True} if node.extra.get("implicit", implicit) and not node.tokens else {}
    )
    attributes, extra = flag | node.properties, dict(node.extra.get("extra", ()))
    if attributes.get(REMARKS) and isinstance(attributes[REMARKS], str):
        extra[REMARKS] = VALUE_CODE.encode(str(attributes.pop(REMARKS)))
    _describe(element, attributes, extra)
    for index in node.tokens:
        attributes, own = node.extra.get("terminals", {}).get(index, ({}, {}))
        _write_edge(element, f"0.{index + 1}", (TERMINAL,), attributes, own, categories)
    for edge in node.outgoing:
        _write_edge(element, ids[edge.target], edge.labels, edge.attributes, edge.extra, categories)


def _write_edge(
    unit: Element,
    target: str,
    labels: tuple[str, ...],
    attributes: Mapping[str, Value],
    own: dict[str, Any],
    categories: bool,
) -> None:
    if not labels:
        raise ValueError("an edge has no category")
    kind = own["type"] if own.get("type") in labels else labels[0]
    element = etree.SubElement(unit, "edge", toID=target, type=kind)
    _describe(element, attributes, own.get("extra"))
    if categories or "categories" in own:
        known = {category["tag"]: category for category in own.get("categories", ())}
        for label in labels:
            etree.SubElement(element, "category", known.get(label, {"tag": label}))
