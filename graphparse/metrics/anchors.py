"""Comparing anchors as the MRP shared tasks did: without spaces or outer punctuation."""

from bisect import bisect_left

from graphparse.graph import Graph, Node, Span
from graphparse.metrics.pairing import mismatch

_TRIMMED = ".?!;,:“\"”‘'’()[]{} \t\n\f"


def comparable_anchors(graph: Graph, gold: Graph) -> dict[Node, tuple[Span, ...]]:
    """The anchored nodes of `graph`, each with its ranges in the gold's text."""
    anchors = {node: node.anchors for node in graph.nodes if node.anchors}
    if not (anchors and gold.text):
        return anchors
    text = graph.text or gold.text
    own, theirs = (
        [offset for offset, character in enumerate(side) if not character.isspace()]
        for side in (text, gold.text)
    )
    if len(own) != len(theirs):
        raise mismatch(gold, graph)

    def ranges(spans: tuple[Span, ...]) -> tuple[Span, ...]:
        merged: list[Span] = []  # Counted in characters that are not spaces.
        for start, end in sorted(_trimmed(text, span) for span in spans):
            first, last = bisect_left(own, start), bisect_left(own, end)
            if merged and first <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(last, merged[-1][1])
            elif first < last:
                merged.append((first, last))
        return tuple((theirs[first], theirs[last - 1] + 1) for first, last in merged)

    return {node: ranges(spans) for node, spans in anchors.items()}


def _trimmed(text: str, span: Span) -> Span:
    covered = text[span[0] : span[1]]
    start = span[0] + len(covered) - len(covered.lstrip(_TRIMMED))
    return start, start + len(covered.strip(_TRIMMED))


def show_anchors(text: str, spans: tuple[Span, ...]) -> str:
    """Anchors for people, such as `<4:7>dog`."""
    return " ".join(f"<{start}:{end}>{text[start:end]}" for start, end in spans) or "<>"
