"""Reading UCCA XML.

What plays no part in the graph (`<extra>` elements, the slots of categories) is kept in `extra`
dicts, by element name, for the writer to put back.
"""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from graphparse.converters import folders, offsets
from graphparse.converters.source import Source
from graphparse.converters.ucca_xml_conventions import (
    REMARKS,
    ROOT_ID,
    SUPPLIED,
    TERMINAL,
    TEXT,
    VALUE_CODE,
    decode_name,
    unit_type,
    usual_attributes,
)
from graphparse.errors import FormatError
from graphparse.graph import Edge, Graph, Node, Token, Value
from graphparse.ucca.units import is_implicit

Element = etree._Element

_FLAGS = ("remote", "implicit", "uncertain", "suggest")
_NOTHING = re.compile(rb"(?:[\s\0]|\xef\xbb\xbf|<!--.*?-->)*+", re.DOTALL)


def read(source: Source) -> Iterator[Graph]:
    """A graph for each passage of a file, a folder or an archive."""
    for file in folders.files(source, ".xml"):
        yield from _graphs(file)


def _graphs(source: Source) -> Iterator[Graph]:
    """One for each `<root>`, whether alone, inside `<passages>`, or in files joined end to end."""
    parser, lines, skipped = None, 0, 0
    try:
        for piece in _pieces(source):
            lines += piece.count(b"\n")
            if parser is None:
                if _NOTHING.fullmatch(piece):
                    continue
                parser, piece = _parser(source), piece.lstrip()
                skipped = lines - piece.count(b"\n")
            parser.feed(piece)
            _refuse_hidden_errors(parser)
            for _, passage in parser.read_events():
                yield _Passage(source.name, skipped).graph(passage)
                if (parent := passage.getparent()) is None:
                    parser = None
                else:
                    parent.remove(passage)
        if parser is not None and ((top := parser.close()).tag != "passages" or len(top)):
            cause = f"not UCCA's standard XML: found <{top.tag}> where <root> should be"
            raise FormatError(cause, source.name, skipped + top.sourceline)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? line \d+, column \d+$", "", " ".join(error.msg.split()))
        if "encoding" in cause.lower():
            cause += "; name the file's encoding with --encoding (encoding= in Python)"
        raise FormatError(f"bad XML: {cause}", source.name, skipped + (error.lineno or 1)) from None


def _refuse_hidden_errors(parser: Any) -> None:
    """When it resolves no entities, lxml only logs an unknown one, and drops it from the text."""
    for entry in parser.feed_error_log:
        if "UNDECLARED_ENTITY" in entry.type_name:
            raise etree.XMLSyntaxError(entry.message, entry.type, entry.line, entry.column)


def _parser(source: Source) -> Any:
    return etree.XMLPullParser(
        tag="root",
        encoding=source.encoding and "utf-8",
        resolve_entities=False,
        remove_blank_text=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )


def _pieces(source: Source) -> Iterator[bytes]:
    """The bytes, cut after each passage."""
    if source.encoding:
        for _, line in source.lines():
            yield from _cut(f"{line}\n".encode())
        return
    with source.open() as stream:
        while chunk := stream.read(2**18) + stream.readline():
            yield from _cut(chunk)


def _cut(chunk: bytes) -> list[bytes]:
    *passages, rest = chunk.split(b"</root>")
    return [passage + b"</root>" for passage in passages] + [rest]


def _decoded(attributes: dict[str, str]) -> dict[str, str]:
    return {decode_name(name): VALUE_CODE.decode(value) for name, value in attributes.items()}


def _drop_supplied(graph: Graph, names: list[str]) -> None:
    """Remove the attributes that the writer made up, except where they have been edited."""
    for token, usual in zip(graph.tokens, usual_attributes(graph) if names else (), strict=False):
        for name in names:
            if token.properties.get(name) == usual.get(name):
                token.properties.pop(name, None)


def _typed(attributes: dict[str, str]) -> dict[str, Value]:
    """Attributes with flags as True, or left out if false."""
    typed: dict[str, Value] = {}
    for name, value in _decoded(attributes).items():
        if name not in _FLAGS:
            typed[name] = value
        elif value.strip().lower() in ("true", "1"):
            typed[name] = True
    return typed


class _Passage:
    """One `<root>` element, on its way to a graph."""

    def __init__(self, file: str, skipped_lines: int) -> None:
        self.file, self.skipped_lines = file, skipped_lines
        self.result = Graph(framework="ucca")
        self.terminals: dict[str | None, int] = {}
        self.details: dict[str, Any] = {"layers": {}, "tokens": {}}

    def graph(self, passage: Element) -> Graph:
        graph, details = self.result, self.details
        doctype = passage.getroottree().docinfo.internalDTD
        if doctype is not None and (doctype.entities() or doctype.system_url):
            raise self._error("entities and outside DTDs are not resolved", passage)
        details["root"] = dict(passage.items())
        graph.id = details["root"].pop("passageID", None)
        layers, own = self._parts(passage, "layer")
        graph.metadata, details["extra"] = _decoded(own.get("attributes", {})), own.get("extra", {})
        nodes = {}
        for layer in layers:
            name = layer.get("layerID")
            if name not in ("0", "1") or name in nodes:
                raise self._error(f"expected layers 0 and 1, once each; found '{name}'", layer)
            nodes[name], details["layers"][name] = self._parts(layer, "node")
        if "0" not in nodes:
            raise self._error("not UCCA's standard XML: layer 0 is missing", passage)
        self._read_tokens(nodes["0"])
        self._read_units(nodes.get("1", []))
        text = details["extra"].pop(TEXT, None)
        if not offsets.place(graph, text and VALUE_CODE.decode(text)):
            offsets.place(graph, " ".join([token.form for token in graph.tokens]))
        _drop_supplied(graph, details["extra"].pop(SUPPLIED, "").split())
        graph.extra["ucca-xml"] = details
        return graph

    def _error(self, cause: str, element: Element) -> FormatError:
        return FormatError(cause, self.file, self.skipped_lines + (element.sourceline or 0))

    def _parts(self, element: Element, tag: str) -> tuple[list[Element], dict[str, Any]]:
        """The children named `tag`, and the content of `<attributes>` and `<extra>`."""
        children, own = [], {}
        for child in element:
            if (name := child.tag) == tag:
                children.append(child)
            elif name != "attributes" and name != "extra":
                raise self._error(f"unexpected <{name}> in <{element.tag}>", child)
            elif items := child.items():
                own[name] = dict(items)
        return children, own

    def _read_tokens(self, elements: list[Element]) -> None:
        ids = [element.get("ID", "") for element in elements]
        if ids != [f"0.{number}" for number in range(1, len(ids) + 1)]:
            # A token's place is in its ID, wherever the file lists it.
            order = sorted(range(len(ids)), key=lambda index: (len(ids[index]), ids[index]))
            ids, elements = [ids[i] for i in order], [elements[i] for i in order]
        for index, element in enumerate(elements):
            own = self._parts(element, "")[1]
            properties = own.get("attributes", {})
            if "text" not in properties or self.terminals.setdefault(ids[index], index) != index:
                raise self._error(f"token '{ids[index]}' needs text and an ID of its own", element)
            if len(properties) > 3 or "%" in properties["text"]:
                properties = _decoded(properties)
            if kind := element.get("type"):
                properties["type"] = kind
            form = properties.pop("text")
            self.result.tokens.append(Token(form, 0, 0, properties))
            if "extra" in own:
                self.details["tokens"][index] = form, own["extra"]

    def _read_units(self, elements: list[Element]) -> None:
        graph = self.result
        units: dict[str | None, Node] = {}
        pending = []
        for element in elements:
            name = element.get("ID")
            if name is None or name in units or name in self.terminals:
                raise self._error(f"unit '{name}' needs an ID of its own", element)
            edges, own = self._parts(element, "edge")
            properties = _typed(own.pop("attributes")) if "attributes" in own else {}
            if "extra" in own and own["extra"].get(REMARKS):
                properties[REMARKS] = VALUE_CODE.decode(own["extra"].pop(REMARKS))
            units[name] = node = Node(graph, None, (), (), properties, None, name, own, [], [])
            pending.append((node, edges, element.get("type", "FN")))
        graph.nodes = list(units.values())
        for node, edges, _ in pending:
            for element in edges:
                self._read_edge(node, element, units)
        roots = (n for n in graph.nodes if not n.incoming and unit_type(n) == "FN")
        graph.tops = [root] if (root := units.get(ROOT_ID) or next(roots, None)) else []
        for node, _, kind in pending:
            if kind != unit_type(node):
                node.extra["type"] = unit_type(node), kind
            if (implicit := node.properties.pop("implicit", False)) != is_implicit(node):
                node.extra["implicit"] = implicit

    def _read_edge(self, source: Node, element: Element, units: dict[str | None, Node]) -> None:
        children, own = self._parts(element, "category")
        name, kind = element.get("toID"), element.get("type")
        labels: tuple[Any, ...] = (kind,)
        if children:
            own["categories"] = categories = [dict(child.items()) for child in children]
            labels = tuple([category.get("tag") for category in categories])
            if kind != labels[0]:
                own["type"] = kind
        attributes = _typed(own.pop("attributes")) if "attributes" in own else {}
        target = units.get(name)
        if target is not None and None not in labels:
            edge = Edge(source, target, labels, attributes, own)
            self.result.edges.append(edge)
            source.outgoing.append(edge)
            target.incoming.append(edge)
        elif name in self.terminals and labels == (TERMINAL,) and "remote" not in attributes:
            source.tokens += (self.terminals[name],)
            if own or attributes:
                source.extra.setdefault("terminals", {})[self.terminals[name]] = attributes, own
        elif name in self.terminals:
            raise self._error(f"the edge to token {name} must be a primary {TERMINAL}", element)
        else:
            cause = "has no category" if target else "leads to no node"
            raise self._error(f"the edge from {source.id} to {name} {cause}", element)
