"""Bracketed trees, as in the Penn Treebank.

A tree is shaped like a UCCA graph: a bracket's label is on the edge into its node, and the tag of
`(TAG word)` is the token's `xpos`.
"""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from graphparse.converters.escapes import PercentCode
from graphparse.converters.offsets import place_in_own_text
from graphparse.converters.source import Source
from graphparse.errors import FormatError, GraphparseError
from graphparse.graph import Graph, Node, Token

_ITEM = re.compile(r"[()]|[^\s()]+")
_ROOTS = ("", "ROOT", "TOP")
_CODE = PercentCode(r"[\s\0]|-(?=[LR]RB-)")
_NO_TAG = "_"


def read(source: Source) -> Iterator[Graph]:
    """A graph for each tree, however it is spread over lines."""
    items: list[tuple[int, str]] = []
    depth = 0
    for number, line in source.lines():
        for item in _ITEM.findall(line):
            if not depth and item != "(":
                raise FormatError(f"'{item[:40]}' is outside any tree", source.name, number)
            items.append((number, item))
            depth += (item == "(") - (item == ")")
            if not depth:
                yield _graph(items, source.name)
                items = []
    if items:
        cause = f"the tree that starts here lacks {depth} closing bracket(s)"
        raise FormatError(cause, source.name, items[0][0])


def _graph(items: list[tuple[int, str]], file: str) -> Graph:
    graph = Graph(framework="const")
    texts = [text for _, text in items]
    labelled = texts[1] not in "()"
    # The outer bracket is the top if it is ROOT, TOP or bare; any other hangs under a new top.
    own_top = not labelled or (texts[1] in _ROOTS and texts[2] in "()")
    path = [graph.add_node(top=True)]
    position = 1 + labelled if own_top else 0
    while position < len(texts) - own_top:
        match texts[position : position + 4]:
            case [")", *_]:
                path.pop()
                position += 1
            case ["(", tag, form, ")"] if tag not in "()" and form not in "()":
                properties = {} if tag == _NO_TAG else {"xpos": _decode(tag)}
                path[-1].tokens += (len(graph.tokens),)
                graph.tokens.append(Token(_decode(form), 0, 0, properties))
                position += 4
            case ["(", label, *_] if label not in "()":
                path.append(graph.add_node())
                graph.add_edge(path[-2], path[-1], _decode(label))
                position += 2
            case [text, *_]:
                cause = f"'{text[:40]}' is not in a bracket with its tag, like (NN dog)"
                if text == "(":
                    cause = "a bracket has no label; is a closing one missing before it?"
                raise FormatError(cause, file, items[position][0])
    place_in_own_text(graph)
    return graph


def write(graphs: Iterable[Graph], stream: TextIO) -> None:
    """Each tree on a line, under ROOT."""
    for graph in graphs:
        stream.write(_brackets(graph) + "\n")


def _brackets(graph: Graph) -> str:
    nodes = graph.tops[0].descendants() if len(graph.tops) == 1 else []
    first: dict[Node | int, int] = {index: index for index in range(len(graph.tokens))}
    for node in reversed(nodes):
        starts = [*node.tokens, *(first.get(child, len(first)) for child in node.children())]
        first[node] = min(starts, default=len(graph.tokens))
    pieces, written = [], []
    pending: list[Node | int | None] = [*graph.tops]
    is_tree = len(graph.nodes) == len(nodes) == len(graph.edges) + 1
    while pending and is_tree:
        part = pending.pop()
        if isinstance(part, Node):
            pieces.append(f" ({_encode(part.incoming[0].label if part.incoming else 'ROOT')}")
            parts: list[Node | int] = [*part.tokens, *part.children()]
            pending += [None, *sorted(parts, key=first.__getitem__)[::-1]]
        elif part is None:
            pieces.append(")")
        else:
            token = graph.tokens[part]
            pieces.append(f" ({_encode(token.properties.get('xpos', ''))} {_encode(token.form)})")
            written.append(part)
    if written != list(range(len(graph.tokens))) or (graph.nodes and not is_tree):
        raise GraphparseError(
            f"brackets hold only trees without gaps, unlike sentence {graph.id or graph.text!r}; "
            "for UCCA, convert with --as constituency"
        )
    return "".join(pieces)[1:] or "(ROOT)"


def _encode(text: str) -> str:
    return _CODE.encode(text).replace("(", "-LRB-").replace(")", "-RRB-") or _NO_TAG


def _decode(text: str) -> str:
    return _CODE.decode(text.replace("-LRB-", "(").replace("-RRB-", ")"))
