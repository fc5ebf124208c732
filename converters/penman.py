"""PENMAN notation, for AMR.

The penman library parses and formats each graph. Splitting the file, the comments and the checks
are done here, because the library drops or misreads faulty input without a word.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TextIO

import penman
from penman.models.amr import model

from graphparse.converters.escapes import STRING
from graphparse.converters.penman_comments import (
    SENTENCE_KEYS,
    comment_lines,
    fields_of,
    read_fields,
    sentence_from,
)
from graphparse.converters.penman_tree import MAX_DEPTH, TreeError, add_tree, tree_of
from graphparse.converters.source import PLACE, Source
from graphparse.errors import FormatError, GraphparseError
from graphparse.graph import Graph

_BLANK = re.compile(r"\s*")
_OPENING = re.compile(r"\s*\(")
_BRACKET = re.compile(rf'{STRING}|[()"]')
_ODD_SPACE = re.compile(rf"({STRING})|[^\S \n]")
_SENTENCE_KEY = re.compile(rf"[#\s]::({'|'.join(SENTENCE_KEYS)})(?!\S)")
_ABOUT_THE_TREE = ("alignments", "node", "edge", "root")  # Comments that an edit makes wrong.
_INDENT = 6


@dataclass
class _Entry:
    """The lines of one graph. Blank lines among the comments are kept."""

    comments: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)
    comment_line: int = 0
    body_line: int = 0
    keys: set[str] = field(default_factory=set)  # Which of id, snt and tok the comments give.
    gap: int = 0  # The last blank line among the comments that follows one of those.


def read(source: Source) -> Iterator[Graph]:
    """The graphs of a file. A sentence whose graph is missing gives one with no nodes."""
    previous = None
    for entry in _Splitter(source).entries():
        if entry.body or entry.keys:
            if previous is not None:
                yield previous
            previous = _graph(entry, source)
        elif previous is not None:
            previous.extra["penman_trailer"] = "\n".join(entry.comments).strip()
    if previous is not None:
        yield previous


class _Splitter:
    """Cuts a file into entries by counting brackets, so that no stray text goes unnoticed."""

    def __init__(self, source: Source) -> None:
        self.source, self.entry, self.depth = source, _Entry(), 0

    def entries(self) -> Iterator[_Entry]:
        for number, line in self.source.lines():
            position: int | None = 0
            while position is not None:
                if self.depth or _OPENING.match(line, position):
                    position = self._add_body(line, position, number)
                    if not self.depth:
                        yield self._finish()
                else:
                    yield from self._add_comment(line[position:].strip(), number)
                    position = None
        if self.depth:
            raise self._unclosed()
        if self.entry.comments:
            yield self.entry

    def _finish(self) -> _Entry:
        entry, self.entry = self.entry, _Entry()
        return entry

    def _unclosed(self) -> FormatError:
        cause = f"the graph that starts here lacks {self.depth} closing bracket(s)"
        return FormatError(cause, self.source.name, self.entry.body_line)

    def _add_comment(self, line: str, number: int) -> Iterator[_Entry]:
        if line and not line.startswith("#"):
            cause = f"{line[:40]!r} is outside any graph; did a bracket close one too early?"
            raise FormatError(cause, self.source.name, number)
        entry, keys = self.entry, set(_SENTENCE_KEY.findall(line))
        if entry.gap and keys & entry.keys:  # The next sentence: the one before has no graph.
            carried, entry.comments = entry.comments[entry.gap + 1 :], entry.comments[: entry.gap]
            yield self._finish()
            entry = self.entry = _Entry(carried, keys=set(_SENTENCE_KEY.findall(" ".join(carried))))
        if keys:
            entry.keys |= keys
            entry.comment_line = number
        elif entry.keys and not line:
            entry.gap = len(entry.comments)
        if line or entry.comments:
            entry.comments.append(line)

    def _add_body(self, line: str, start: int, number: int) -> int | None:
        """Take the line up to the graph's end, and return where any further text starts."""
        if not self.depth:
            if self.entry.gap:
                cause = (
                    "a blank line parts this graph from the ::id or ::snt above; remove it or them"
                )
                raise FormatError(cause, self.source.name, number)
            self.entry.body_line = number
        elif line.lstrip().startswith("#"):
            if _SENTENCE_KEY.search(line):
                raise self._unclosed()
            raise FormatError("a comment cannot stand inside a graph", self.source.name, number)
        opened, closed = line.count("(", start), line.count(")", start)
        if closed < self.depth <= MAX_DEPTH - opened and '"' not in line:  # Most lines.
            self.depth += opened - closed
            self.entry.body.append(line[start:])
            return None
        for match in _BRACKET.finditer(line, start):
            self.depth += (match[0] == "(") - (match[0] == ")")
            if match[0] == '"':
                raise FormatError("a quote is not closed on its line", self.source.name, number)
            if self.depth > MAX_DEPTH:
                cause = f"the graph nests deeper than the limit of {MAX_DEPTH}"
                raise FormatError(cause, self.source.name, number)
            if not self.depth:
                self.entry.body.append(line[start : match.end()])
                return None if _BLANK.fullmatch(line, match.end()) else match.end()
        self.entry.body.append(line[start:])
        return None


def _graph(entry: _Entry, source: Source) -> Graph:
    file = source.name
    try:
        graph = sentence_from(read_fields(entry.comments))
    except GraphparseError as error:
        raise FormatError(str(error), file, entry.comment_line) from None
    body = "\n".join(entry.body)
    # Without ::tok, it is an alignment in the graph that gives the sentence its tokens.
    if not source.needs_nodes(graph) and (graph.tokens or "~" not in body):
        return graph
    body = _ODD_SPACE.sub(lambda match: match[1] or " ", body)
    try:
        if body:
            add_tree(graph, _parse(body).node)
    except penman.DecodeError as error:
        found = (error.text or "")[error.offset or 0 :][:30]
        cause = f'{error.message} at {found!r}; a value with a space or any of "/:~# needs quotes'
        raise FormatError(cause, file, entry.body_line + (error.lineno or 1) - 1) from None
    except TreeError as error:
        places = [match.start() for match in re.finditer(error.place, body)][error.occurrence :]
        line = entry.body_line + body.count("\n", 0, places[0] if places else 0)
        raise FormatError(str(error), file, line) from None
    comments = entry.comments if body else "\n".join(entry.comments).rstrip().split("\n")
    graph.extra.update(penman_comments=comments, penman_body=body, penman_fields=fields_of(graph))
    graph.extra[PLACE] = file, entry.body_line or entry.comment_line
    return graph


def _parse(body: str) -> penman.Tree:
    def drop(record: logging.LogRecord) -> bool:
        return False

    # What the library warns of, `add_tree` refuses with its line.
    logging.getLogger("penman").addFilter(drop)
    try:
        # Given a string, the library would also break lines at U+2028, even inside quotes.
        return next(penman.iterparse(body.split("\n")))
    finally:
        logging.getLogger("penman").removeFilter(drop)


def write(graphs: Iterable[Graph], stream: TextIO) -> None:
    """Write graphs. One that was read and not edited keeps its comments and line breaks."""
    for graph in graphs:
        tree = _tree(graph)
        fields, tree.metadata = tree.metadata, {}
        body, original = penman.format(tree, _INDENT, True), graph.extra.get("penman_body")
        if original and penman.format(_parse(original), _INDENT, True) == body:
            body = original
        elif original:
            fields = {key: value for key, value in fields.items() if key not in _ABOUT_THE_TREE}
        comments = graph.extra.get("penman_comments", [])
        if not comments or fields != graph.extra.get("penman_fields"):
            remarks = [line for line in comments if line and not read_fields([line])]
            comments = remarks + comment_lines(fields)
        stream.write("\n".join([*comments, body]) + "\n\n")
        if trailer := graph.extra.get("penman_trailer"):
            stream.write(trailer + "\n\n")


def _tree(graph: Graph) -> penman.Tree:
    fields = fields_of(graph)
    same_tokens = fields.get("tok") == graph.extra.get("penman_fields", {}).get("tok")
    return penman.Tree(tree_of(graph, same_tokens), fields)


def to_penman(graph: Graph) -> penman.Graph:
    """The graph as the penman library's own, with its layout, alignments and metadata.

    Encode it with `model=penman.models.amr.model`, which knows that `:consist-of` is no inverse.
    """
    tree = _tree(graph)
    tree.metadata = {key: value.replace("\n", " ") for key, value in tree.metadata.items()}
    return penman.interpret(tree, model)


def from_penman(graph: penman.Graph | penman.Tree) -> Graph:
    """The `Graph` for a graph or tree of the penman library."""
    try:
        tree = graph if isinstance(graph, penman.Tree) else penman.configure(graph, model=model)
    except penman.PenmanError as error:
        raise GraphparseError(f"penman cannot lay out this graph: {error}") from None
    result = sentence_from(dict(graph.metadata))
    add_tree(result, tree.node)
    result.extra["penman_fields"] = fields_of(result)
    return result
