"""The tables of SemEval's semantic dependency parsing tasks of 2014 and 2015: DM and PSD."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TextIO

from graphparse.converters.escapes import PercentCode
from graphparse.converters.source import PLACE, Source
from graphparse.errors import FormatError, GraphparseError
from graphparse.graph import Graph, Node

_HEADER = re.compile(r"#\s*SDP\s*(2014|2015)", re.IGNORECASE)
_WORD_COLUMNS = 4  # ID, FORM, LEMMA and POS: all that the tasks' test input has.
_FIXED_COLUMNS = {"2014": 6, "2015": 7}
_CELL = PercentCode(r"[\t\n\r]")
_PSD_LABEL = re.compile(
    r"(ACT|PAT|ADDR|EFF|ORIG|RSTR|APP|RHEM|PREC|TWHEN|LOC|MANN|EXT|NE)(-arg)?|[A-Z]+\.member"
)
_DM_LABEL = re.compile(r"ARG\d|BV|compound|poss|loc|appos|mwe|_\w+_c")
_LOOKAHEAD = 1000  # How many sentences may wait for a label that tells the framework.


@dataclass
class _Block:
    """The lines of one sentence."""

    id: str | None = None
    comments: list[str] = field(default_factory=list)
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    version: str | None = None


def read(source: Source) -> Iterator[Graph]:
    """The graphs of a file, as the framework that the user names or else the labels show."""
    framework = named = source.framework if source.framework in ("dm", "psd") else None
    waiting: list[Graph] = []
    for graph in _graphs(source):
        waiting.append(graph)
        framework = named or _framework_of(graph) or framework
        if framework or len(waiting) >= _LOOKAHEAD or not source.annotation:
            yield from _marked(waiting, framework)
            waiting = []
    yield from _marked(waiting, framework)


def _marked(graphs: list[Graph], framework: str | None) -> list[Graph]:
    for graph in graphs:
        graph.framework = framework or "dm"
    return graphs


def _framework_of(graph: Graph) -> str | None:
    for edge in graph.edges:
        if _DM_LABEL.fullmatch(edge.label):
            return "dm"
        if _PSD_LABEL.fullmatch(edge.label):
            return "psd"
    return None


def _graphs(source: Source) -> Iterator[Graph]:
    version = None
    for block in _blocks(source):
        version = block.version or version or _version_of(block)
        yield _graph(block, version or "2015", source)


def _blocks(source: Source) -> Iterator[_Block]:
    block, after_blank = _Block(), False
    for number, line in source.lines():
        stripped = line.strip()
        if not stripped:
            after_blank = True
            continue
        is_comment = stripped.startswith("#")
        if is_comment:
            ended = bool(block.rows) or (after_blank and block.id is not None)
        else:
            ended = bool(block.rows) and after_blank and stripped.startswith("1\t")
        if ended:
            yield _with_id(block)
            block = _Block()
        after_blank = False
        if is_comment:
            _add_comment(block, stripped)
        else:
            block.rows.append((number, stripped.split("\t")))
    if block.rows or block.id is not None:
        yield _with_id(block)


def _add_comment(block: _Block, line: str) -> None:
    if header := _HEADER.fullmatch(line):
        block.version = header[1]
    elif line[1:2].isspace() or block.id is not None:
        block.comments.append(line)
    else:
        block.id = _CELL.decode(line[1:])


def _with_id(block: _Block) -> _Block:
    """Take an id typed as `# 20001001` from the comments."""
    if block.id is None and block.comments and len(block.comments[-1].split()) == 2:
        block.id = block.comments.pop().split()[1]
    return block


def _predicates(block: _Block) -> list[int]:
    return [index for index, (_, cells) in enumerate(block.rows) if cells[5:6] == ["+"]]


def _version_of(block: _Block) -> str | None:
    """Without a header, the number of columns tells whether there is one for frames."""
    if not block.rows or len(block.rows[0][1]) == _WORD_COLUMNS:
        return None
    fixed = len(block.rows[0][1]) - len(_predicates(block))
    return "2015" if fixed == _FIXED_COLUMNS["2015"] else "2014"


def _check_rows(block: _Block, width: int, version: str, file: str) -> None:
    for position, (number, cells) in enumerate(block.rows, 1):
        if len(cells) == 1:
            cause = f"expected columns separated by tabs, found {cells[0][:40]!r}"
        elif cells[0] != str(position):
            cause = f"expected token {position}, found {cells[0][:20]!r}"
        elif not {"+", "-"}.issuperset(cells[4:6]):
            cause = f"TOP and PRED must be + or -, found {cells[4:6]}"
        elif len(cells) != width:
            cause = (
                f"expected {width} columns ({_FIXED_COLUMNS[version]} in SDP {version}, and one "
                f"for each + under PRED), found {len(cells)}"
            )
        elif "" in cells[2:]:
            cause = f"column {cells.index('', 2) + 1} is empty; write _ for no value"
        else:
            continue
        raise FormatError(cause, file, number)


def _graph(block: _Block, version: str, source: Source) -> Graph:
    file, rows = source.name, [cells for _, cells in block.rows]
    predicates, fixed = _predicates(block), _FIXED_COLUMNS[version]
    annotated = any(len(cells) != _WORD_COLUMNS for cells in rows)
    _check_rows(block, fixed + len(predicates) if annotated else _WORD_COLUMNS, version, file)
    graph = Graph([_CELL.decode(cells[1]) for cells in rows], id=block.id)
    for token, cells in zip(graph.tokens, rows, strict=True):
        if cells[2] != "_":
            token.properties["lemma"] = _CELL.decode(cells[2])
        if cells[3] != "_":
            token.properties["xpos"] = _CELL.decode(cells[3])
    graph.extra["sdp_version"] = version
    if block.rows:
        graph.extra[PLACE] = file, block.rows[0][0]
    if block.comments:
        graph.extra["sdp_comments"] = block.comments
    if annotated and source.needs_nodes(graph):
        _annotate(graph, rows, predicates, fixed)
    return graph


def _annotate(graph: Graph, rows: list[list[str]], predicates: list[int], fixed: int) -> None:
    arcs = [
        (head, index, label)
        for index, cells in enumerate(rows)
        for head, label in zip(predicates, cells[fixed:], strict=True)
        if label != "_"
    ]
    heads = {head for head, _, _ in arcs}
    linked = heads | {index for _, index, _ in arcs}
    nodes = {}
    for index, cells in enumerate(rows):
        top, frame = cells[4] == "+", cells[6] if fixed == _FIXED_COLUMNS["2015"] else "_"
        if top or frame != "_" or index in linked:
            lemma = graph.tokens[index].properties.get("lemma")
            nodes[index] = graph.add_node(lemma, tokens=(index,), top=top)
            if frame != "_":
                nodes[index].properties["frame"] = _CELL.decode(frame)
    for head, index, label in arcs:
        graph.add_edge(nodes[head], nodes[index], _CELL.decode(label))
    if idle := [index for index in predicates if index not in heads]:
        graph.extra["sdp_idle_predicates"] = idle


def write(graphs: Iterable[Graph], stream: TextIO) -> None:
    """Write SDP 2015, or SDP 2014 while the graphs came from it and have no frames."""
    with_frames = False
    for number, graph in enumerate(graphs, 1):
        if not with_frames and (
            graph.extra.get("sdp_version") != "2014"
            or any("frame" in node.properties for node in graph.nodes)
        ):
            with_frames = True
            stream.write("#SDP 2015\n")
        name = _CELL.encode(graph.id or str(number))
        lines = [f"#{name}", *graph.extra.get("sdp_comments", ()), *_rows(graph, with_frames)]
        stream.write("\n".join(lines) + "\n\n")


def _nodes_by_token(graph: Graph) -> dict[int, Node]:
    nodes = {node.tokens[0]: node for node in graph.nodes if len(node.tokens) == 1}
    if len(nodes) < len(graph.nodes):
        raise GraphparseError(f"SDP needs each node on one token of its own, unlike {graph!r}")
    return nodes


def _rows(graph: Graph, with_frames: bool) -> Iterator[str]:
    nodes, tops = _nodes_by_token(graph), set(graph.tops)
    idle = [i for i in graph.extra.get("sdp_idle_predicates", ()) if i < len(graph.tokens)]
    predicates = sorted({*idle, *(index for index, node in nodes.items() if node.outgoing)})
    column = {index: position for position, index in enumerate(predicates)}
    blank = ["_"] * len(predicates)
    for index, token in enumerate(graph.tokens):
        lemma, pos, frame = token.properties.get("lemma"), token.properties.get("xpos"), None
        arguments = blank.copy()
        if node := nodes.get(index):
            lemma = node.label or lemma
            if node.properties:
                pos = str(node.properties.get("pos", "")) or pos
                frame = str(node.properties.get("frame", ""))
            for edge in node.incoming:
                position = column[edge.source.tokens[0]]
                if arguments[position] != "_":
                    raise GraphparseError(f"SDP holds one edge a pair of tokens, unlike {graph!r}")
                arguments[position] = _cell(edge.label)
        flags = "+" if node in tops else "-", "+" if index in column else "-"
        cells = [str(index + 1), _CELL.encode(token.form), _cell(lemma), _cell(pos), *flags]
        yield "\t".join(cells + [_cell(frame)] * with_frames + arguments)


@lru_cache(maxsize=4096)
def _cell(value: str | None) -> str:
    return _CELL.encode(value) if value else "_"
