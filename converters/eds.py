"""The native notation of Elementary Dependency Structures, with its sentences.

The grammar is PyDelphin's. Its reader is not used because it lower-cases predicates and values,
and keeps only one of a node's edges that share a role.
"""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NoReturn, TextIO

from graphparse.converters.escapes import STRING, PercentCode, quote_string, unquote_string
from graphparse.converters.source import COMPRESSIONS, PLACE, Source
from graphparse.errors import FormatError
from graphparse.graph import Graph, Node

logger = logging.getLogger(__name__)

_SYMBOL = r"[^\s:,<(\[\]{}]++"
_PREDICATE = r"[^ \t\n:,<(\[\]{}]++"  # Those of unknown words can hold no-break spaces.
_PAIRS = rf"\s*+(?:{_SYMBOL}\s++{_SYMBOL}\s*+(?:,\s*+{_SYMBOL}\s++{_SYMBOL}\s*+)*+)?"
_OPENING = re.compile(
    rf"""\s*+(?:\#(?P<header>[^\n{{]*+)\s*+)? \{{\s*+
    (?:(?P<top>{_SYMBOL})?\s*+:(?=\s*+(?:[(|}}]|{_SYMBOL}\s*+:)))?
    \s*+(?:\((?:cyclic\ *)?(?:fragmented)?\))?""",
    re.VERBOSE,
)
_NODE = re.compile(
    rf"""\s*+\|?\s*+(?P<id>{_SYMBOL})\s*+:\s*+(?P<label>{_PREDICATE})\s*+
    (?:<(?P<start>\d{{1,9}}):(?P<end>\d{{1,9}})> | (?P<link><[-\d:\#@\ ]+>))?\s*+
    (?:\((?P<carg>{STRING})\))?\s*+
    (?:\{{\s*+(?P<type>{_SYMBOL})(?P<properties>{_PAIRS})\}})?\s*+
    \[(?P<edges>{_PAIRS})\]""",
    re.VERBOSE,
)
_CLOSING = re.compile(r"\s*+\}\s*+")
_REST = re.compile(rf'(?:[^{{}}"]++|\{{[^{{}}"]*+\}}|(?<=\(){STRING}|")*+\}}\s*+')
"""The nodes of a graph and its end, for passing over them."""
_VARIABLE = re.compile(r"\w+")
_SYMBOL_CODE = PercentCode(r"[\s:,<(\[\]{}]|^[|#]")
_PREDICATE_CODE = PercentCode(r"[^\S\xa0]|[:,<(\[\]{}]|^[|#\xa0]")

# The notation has no comments, so where no file beside it can hold a sentence, that rides in the
# one free field: the identifier.
_SENTENCE_MARK = "|snt="
_ID_CODE = PercentCode(r"[\s{}]|\|(?=snt=)")
_SENTENCE_CODE = PercentCode(r"[^\S ]|[{}+]")
_PLAIN_ID = re.compile(r"[^\s{}|#\ufeff][^\s{}|]*")


def read(source: Source) -> Iterator[Graph]:
    """The graphs of a file, each with the sentence from its `#` line or from the sibling .txt."""
    sentences = _Sentences(source)
    lines: list[str] = []
    first = 0
    for number, line in source.lines():
        if not lines:
            if not line.strip():
                continue
            first = number
        lines.append(line)
        if line.rstrip().endswith("}"):
            yield from _Reader("\n".join(lines), source, first, sentences).graphs()
            lines = []
    if lines:
        yield from _Reader("\n".join(lines), source, first, sentences).graphs()


class _Sentences:
    """The `id<TAB>sentence` lines of the file beside x.eds, read only as far as needed."""

    def __init__(self, source: Source) -> None:
        self.path = _sibling(source.path) if source.path else None
        self._lines = self._read(source.encoding)
        self._passed: dict[str, str] = {}

    def _read(self, encoding: str | None) -> Iterator[tuple[str, str]]:
        if self.path is None:
            return
        source, started = Source.from_path(self.path, encoding=encoding), False
        for number, line in source.lines():
            name, tab, sentence = line.partition("\t")
            if tab:
                started = True
                yield name.strip().removeprefix("#"), sentence
            elif line.strip() and started:
                raise FormatError("expected an id, a tab and a sentence", source.name, number)
            elif line.strip():
                logger.warning("%s is not used: it has no id<TAB>sentence lines", self.path)
                self.path = None
                return

    def take(self, name: str) -> str | None:
        if name in self._passed:
            return self._passed.pop(name)
        for other, sentence in self._lines:
            if other == name:
                return sentence
            self._passed[other] = sentence
        return None


def sentences_path(path: Path) -> Path:
    """Where the writer puts the sentences of x.eds: not in x.txt, which may be a user's input."""
    if path.suffix.lower() in COMPRESSIONS:
        return path.with_suffix(f".txt{path.suffix}")
    return path.with_name(f"{path.name}.txt")


def _sibling(path: Path) -> Path | None:
    stem = Path(path.stem).stem if path.suffix.lower() in COMPRESSIONS else path.stem
    candidates = [path.parent / f"{stem}.txt{suffix}" for suffix in ("", *COMPRESSIONS)]
    candidates.insert(0, sentences_path(path))
    return next((other for other in candidates if other != path and other.is_file()), None)


class _Reader:
    """Reads the graphs in `text`, which starts at line `first` of the source."""

    def __init__(self, text: str, source: Source, first: int, sentences: _Sentences) -> None:
        self.text, self.source, self.first, self.sentences = text, source, first, sentences
        self.position = 0

    def graphs(self) -> Iterator[Graph]:
        while self.position < len(self.text):
            yield self._graph()

    def _line(self, position: int) -> int:
        return self.first + self.text.count("\n", 0, position)

    def _fail(self, cause: str, position: int) -> NoReturn:
        raise FormatError(cause, self.source.name, self._line(position))

    def _expected(self, what: str) -> NoReturn:
        rest = self.text[self.position :].lstrip()
        found = repr(rest.partition("\n")[0][:60]) if rest else "the end of the file"
        self._fail(f"expected {what}, found {found}", len(self.text) - len(rest))

    def _graph(self) -> Graph:
        opening = _OPENING.match(self.text, self.position) or self._expected("#id or {")
        graph = self._sentence((opening["header"] or "").strip())
        graph.extra[PLACE] = self.source.name, self._line(self.position)
        self.position = opening.end()
        if not self.source.needs_nodes(graph) and (rest := _REST.match(self.text, self.position)):
            self.position = rest.end()
            return graph
        nodes: dict[str, Node] = {}
        matches = []
        while match := _NODE.match(self.text, self.position):
            if match["id"] in nodes:
                self._fail(f"the node {match['id']} is defined twice", match.start("id"))
            nodes[match["id"]] = self._node(graph, match)
            matches.append(match)
            self.position = match.end()
        closing = _CLOSING.match(self.text, self.position)
        self.position = (closing or self._expected("} or a node like e2:_go_v<0:2>[ARG1 x3]")).end()
        for node, match in zip(graph.nodes, matches, strict=True):
            for role, target in _pairs(match["edges"]):
                if target not in nodes:
                    self._fail(f"{role} points to {target}, which is no node", match.start("id"))
                graph.add_edge(node, nodes[target], _SYMBOL_CODE.decode(role))
        if top := opening["top"]:
            if top not in nodes:
                self._fail(f"the top {top} is no node", opening.start("top"))
            graph.tops.append(nodes[top])
        return graph

    def _sentence(self, header: str) -> Graph:
        name, marked, text = header.partition(_SENTENCE_MARK)
        if marked:
            name, text = _ID_CODE.decode(name), _SENTENCE_CODE.decode(text.replace("+", " "))
        elif name:
            found = self.sentences.take(name)
            if found is None and self.sentences.path:
                self._fail(f"{self.sentences.path} has no sentence for {name}", self.position)
            text = found or ""
        return Graph(text=text, framework="eds", id=name or None)

    def _node(self, graph: Graph, match: re.Match[str]) -> Node:
        name, label, start, end, link, carg, kind, properties, _ = match.groups()
        node = graph.add_node(None if label == "_" else _PREDICATE_CODE.decode(label), id=name)
        if start:
            node.spans = ((int(start), int(end)),)
            if int(start) > int(end) or 0 < len(graph.text) < int(end):
                self._fail(f"the span <{start}:{end}> is not in the sentence", match.start("id"))
        elif link:
            node.extra["eds_link"] = link
        if carg:
            node.properties["carg"] = unquote_string(carg)
        if kind:
            node.extra["eds_type"] = kind
            for key, value in _pairs(properties):
                if (key := _SYMBOL_CODE.decode(key)) in node.properties:
                    self._fail(f"{name} has the property {key} twice", match.start("id"))
                node.properties[key] = _SYMBOL_CODE.decode(value)
        return node


def _pairs(text: str) -> Iterable[tuple[str, str]]:
    symbols = text.replace(",", " ").split()
    return zip(symbols[::2], symbols[1::2], strict=True)


def write(
    graphs: Iterable[Graph], stream: TextIO, beside: Callable[[], TextIO] | None = None
) -> None:
    """Write graphs, each after `#id`, and their sentences to the stream that `beside` gives.

    Without that stream, or for a graph that it cannot serve, the line is `#id|snt=its+sentence`.
    """
    for graph in graphs:
        header = _ID_CODE.encode(graph.id or "")
        if beside and _PLAIN_ID.fullmatch(graph.id or "") and not re.search("[\r\n]", graph.text):
            header = graph.id or ""
            beside().write(f"{header}\t{graph.text}\n")
        elif graph.text or not graph.nodes or header != (graph.id or "") or (beside and header):
            header += _SENTENCE_MARK + _SENTENCE_CODE.encode(graph.text).replace(" ", "+")
        names = _names(graph)
        lines = [f"#{header}"] if header else []
        lines.append(f"{{{names[graph.tops[0]]}:" if graph.tops else "{")
        lines += [_line(node, names) for node in graph.nodes]
        stream.write("\n".join(lines) + "\n}\n\n")


def _names(graph: Graph) -> dict[Node, str]:
    """The nodes' own ids if all will do, or else ids in the style of the English grammar."""
    own = {node: node.id for node in graph.nodes if node.id and _VARIABLE.fullmatch(node.id)}
    if len(set(own.values())) == len(graph.nodes):
        return own
    sorts = {}
    for edge in graph.edges:
        if edge.labels == ("BV",):
            sorts[edge.source], sorts[edge.target] = "_", "x"
    return {node: f"{sorts.get(node, 'e')}{n}" for n, node in enumerate(graph.nodes, 1)}


@lru_cache(maxsize=1024)
def _symbol(text: str) -> str:
    return _SYMBOL_CODE.encode(text) if text else "_"


def _line(node: Node, names: dict[Node, str]) -> str:
    line = f" {names[node]}:{_PREDICATE_CODE.encode(node.label or '_')}"
    if len(anchors := node.anchors) == 1:
        line += f"<{anchors[0][0]}:{anchors[0][1]}>"
    elif anchors:
        line += f"<{min(anchors)[0]}:{max([end for _, end in anchors])}>"
    else:
        line += node.extra.get("eds_link", "")
    if node.properties or node.extra:
        line += _properties(node, names[node])
    edges = [f"{_symbol(edge.label)} {names[edge.target]}" for edge in node.outgoing]
    return f"{line}[{', '.join(edges)}]"


def _properties(node: Node, name: str) -> str:
    values = {key: str(value) for key, value in node.properties.items()}
    text = f"({quote_string(values.pop('carg'))})" if "carg" in values else ""
    if values or "eds_type" in node.extra:
        kind = node.extra.get("eds_type") or (name[0] if name[0] in "exi" else "u")
        pairs = ",".join(f" {_symbol(key)} {_symbol(value)}" for key, value in values.items())
        text += f"{{{kind}{pairs}}}"
    return text
