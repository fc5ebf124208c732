"""What MRP leaves unsaid and the reader infers. The writer adds a key where that would be wrong."""

import re
from collections.abc import Iterable

from graphparse.graph import Graph, Node, Span, Token

BILEXICAL = ("dm", "psd")

_WORD = re.compile(r"\w+(?:[-.,'’]\w+)*|['’]\w+|(\S)\1*")
_AMR_SYMBOL = re.compile(r"[-+]|[-+]?\d+(\.\d+)?|imperative|expressive|interrogative")


def implied_tokens(framework: str | None, text: str, anchors: Iterable[Span]) -> list[Token]:
    """A token for each anchor that overlaps no earlier one, and for each word between them."""
    if framework not in (*BILEXICAL, "ucca"):
        return []
    spans: list[Span] = []
    position = 0
    for start, end in sorted(set(anchors)):
        if position <= start < end <= len(text):
            spans += [match.span() for match in _WORD.finditer(text, position, start)]
            spans.append((start, end))
            position = end
    if spans:
        spans += [match.span() for match in _WORD.finditer(text, position)]
    return [Token(text[start:end], start, end) for start, end in spans]


def implied_columns(graph: Graph, node: Node) -> dict[str, str]:
    """The properties that a node gives its tokens when the file has no token list."""
    if graph.framework == "ucca":
        punctuation = any("U" in edge.labels and not edge.remote for edge in node.incoming)
        return {"type": "Punctuation" if punctuation else "Word"}
    return {"lemma": node.label} if node.label and len(node.tokens) == 1 else {}


def token_positions(graph: Graph) -> dict[Span, int]:
    """The token that each anchor stands for. Those of EDS stand for characters only."""
    if graph.framework == "eds":
        return {}
    return {(token.start, token.end): index for index, token in enumerate(graph.tokens)}


def tokens_under(anchors: tuple[Span, ...], positions: dict[Span, int]) -> tuple[int, ...]:
    """The tokens that the anchors are, or none if any anchor is not a token."""
    indices = tuple(positions[anchor] for anchor in anchors if anchor in positions)
    return indices if len(indices) == len(anchors) else ()


def constant_kind(concept: str | None, role: str, value: str) -> str:
    """Whether the AMR releases would write the value in quotes."""
    if concept == "name" or (role == "wiki" and value != "-"):
        return "string"
    return "symbol" if _AMR_SYMBOL.fullmatch(value) else "string"
