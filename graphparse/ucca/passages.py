"""Cutting UCCA passages into sentences, and joining them again."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import groupby, pairwise
from urllib.parse import quote, unquote

from graphparse.graph import Edge, Graph, Node, Token
from graphparse.ucca import crossing
from graphparse.ucca.boundaries import blocks, sentence_starts
from graphparse.ucca.units import is_linkage, require_ucca

_PASSAGE, _POSITION, _SPACE = _KEYS = "passage", "passage_position", "passage_space"
_PUBLISHED_ID = re.compile(r"(.+)-([0-9]{4})|(.+)([0-9]{3})")


def split(passage: Graph) -> list[Graph]:
    """The sentences of a passage. A graph of one sentence comes back whole, under its own id.

    As in the published corpora, a remote edge into another sentence becomes an implicit unit,
    and the sentences of passage `120` are `120000`, `120001` and so on.
    """
    require_ucca(passage, "split")
    starts = sentence_starts(passage)
    if len(starts) == 1:
        whole = passage.copy()
        whole.metadata = {_PASSAGE: passage.id or "", _POSITION: "0"} | whole.metadata
        return [whole]
    spans = pairwise([*starts, len(passage.tokens)])
    sentences = [_sentence(passage, position, *span) for position, span in enumerate(spans)]
    homes = _homes(passage, starts)
    copies: list[dict[Node, Node]] = [{} for _ in sentences]
    for node in passage.nodes:
        everywhere = range(len(starts)) if node in passage.tops else ()
        for home in [homes[node]] if node in homes else everywhere:
            offset = passage.tokens[starts[home]].start if home else 0
            copies[home][node] = _copy_node(node, sentences[home], -starts[home], -offset)
    severed: dict[int, dict[Node, list[Edge]]] = defaultdict(lambda: defaultdict(list))
    for edge in passage.edges:
        home = homes.get(edge.source, homes.get(edge.target, 0))
        source, target = copies[home].get(edge.source), copies[home].get(edge.target)
        if source and target:
            _copy_edge(edge, source, target)
            continue
        if source and edge.remote:
            stand_in = sentences[home].add_node(properties={crossing.STAND_IN: True})
            sentences[home].add_edge(source, stand_in, *edge.labels)
        home = home if source else homes.get(edge.source.children()[0], 0)
        severed[home][edge.source].append(edge)
    _record(severed, sentences, copies)
    return sentences


def join(sentences: Iterable[Graph]) -> Iterator[Graph]:
    """The passage for each run of sentences that came from one.

    Sentences from `split` name their passage. Others are matched by the ids of the published
    corpora (`120000` or `120-0001` and on), and any that fits neither is passed through.
    """
    run: dict[int, Graph] = {}
    current = None
    for sentence in sentences:
        require_ucca(sentence, "join")
        passage, position = _place(sentence)
        if run and (passage != current or position in run):
            yield _passage(current, run)
            run = {}
        if passage is None or (position and not run and _PASSAGE not in sentence.metadata):
            yield sentence
        else:
            current, run[position] = passage, sentence
    if run:
        yield _passage(current, run)


def _sentence(passage: Graph, position: int, first: int, end: int) -> Graph:
    tokens = passage.tokens
    start = tokens[first].start if first else 0
    text = passage.text[start : tokens[end - 1].end if end < len(tokens) else None]
    metadata = passage.metadata | {_PASSAGE: passage.id or "", _POSITION: str(position)}
    if first and (space := passage.text[tokens[first - 1].end : start]) != " ":
        metadata[_SPACE] = f"'{quote(space)}'"
    id = passage.id and f"{passage.id}{position:03}"
    sentence = Graph(text=text, framework=passage.framework, id=id, metadata=metadata)
    _copy_tokens(passage, range(first, end), sentence, -start)
    return sentence


def _homes(passage: Graph, starts: list[int]) -> dict[Node, int]:
    """The sentence of each node, except the root and linkage nodes that span several."""
    homes: dict[Node, int] = {}
    wordless = []
    for block in blocks(passage):
        if indices := [index for node in block for index in node.tokens]:
            homes |= dict.fromkeys(block, bisect_right(starts, indices[0]) - 1)
        else:
            wordless.append(block)
    for block in sorted(wordless, key=lambda block: is_linkage(block[0])):
        near = {homes[child] for node in block for child in node.children() if child in homes}
        if len(near) < 2 or len(block) > 1 or block[0].incoming:
            homes |= dict.fromkeys(block, min(near, default=0))
    return homes


def _record(
    severed: dict[int, dict[Node, list[Edge]]],
    sentences: list[Graph],
    copies: list[dict[Node, Node]],
) -> None:
    names: dict[Node, str] = {}
    for position, sentence in enumerate(sentences if severed else ()):
        local = crossing.names(sentence, position)
        names |= {node: local[copy] for node, copy in copies[position].items()}
    for position, by_source in severed.items():
        crossing.record(sentences[position], list(by_source.values()), names)


def _place(sentence: Graph) -> tuple[str | None, int]:
    """The id of a sentence's passage, if it has one, and its position there."""
    metadata = sentence.metadata
    if re.fullmatch("[0-9]{1,9}", metadata.get(_POSITION, "")):
        return metadata.get(_PASSAGE, ""), int(metadata[_POSITION])
    if match := _PUBLISHED_ID.fullmatch(sentence.id or ""):
        return (match[1], int(match[2]) - 1) if match[1] else (match[3], int(match[4]))
    return None, 0


def _passage(id: str | None, run: dict[int, Graph]) -> Graph:
    first = run[min(run)]
    metadata = {key: value for key, value in first.metadata.items() if key not in _KEYS}
    passage = Graph(framework=first.framework, id=id or None, metadata=metadata)
    units: dict[str, Node] = {}
    records = []
    for position, sentence in sorted(run.items()):
        if sentence is not first:
            passage.text += _space_before(sentence)
        copies = _append(sentence, passage)
        units |= {name: copies[node] for node, name in crossing.names(sentence, position).items()}
        records += [node.properties.get(crossing.PROPERTY) for node in sentence.nodes]
    if _PASSAGE not in first.metadata:  # Published sentences each count their tokens from 1.
        _renumber(passage)
    for node in passage.nodes:
        node.properties.pop(crossing.PROPERTY, None)
    for record in filter(None, records):
        crossing.restore(passage, str(record), units)
    return passage


def _renumber(passage: Graph) -> None:
    placed = [token for token in passage.tokens if "paragraph_position" in token.properties]
    for _, tokens in groupby(placed, lambda token: token.properties.get("paragraph")):
        for position, token in enumerate(tokens, 1):
            token.properties["paragraph_position"] = str(position)


def _space_before(sentence: Graph) -> str:
    return unquote(sentence.metadata.get(_SPACE, "%20").strip("'"))


def _append(sentence: Graph, passage: Graph) -> dict[Node, Node]:
    """Add a sentence at the end of a passage, under the same root."""
    shift, offset = len(passage.tokens), len(passage.text)
    passage.text += sentence.text
    _copy_tokens(sentence, range(len(sentence.tokens)), passage, offset)
    copies = dict(zip(sentence.tops, passage.tops, strict=False))
    for top, root in copies.items():
        root.tokens += tuple(index + shift for index in top.tokens)
    for node in sentence.nodes:
        if node not in copies:
            copies[node] = _copy_node(node, passage, shift, offset)
    for edge in sentence.edges:
        _copy_edge(edge, copies[edge.source], copies[edge.target])
    return copies


def _copy_tokens(source: Graph, indices: range, target: Graph, offset: int) -> None:
    shift = len(target.tokens) - indices.start
    for token in source.tokens[indices.start : indices.stop]:
        place = token.start + offset, token.end + offset
        head = token.head and token.head + shift
        target.tokens.append(Token(token.form, *place, dict(token.properties), head, token.deprel))
    target.multiword_tokens += [
        replace(deepcopy(token), first=token.first + shift, last=token.last + shift)
        for token in source.multiword_tokens
        if token.first in indices
    ]


def _copy_node(node: Node, graph: Graph, shift: int, offset: int) -> Node:
    copy = graph.add_node(
        node.label,
        tokens=[i + shift for i in node.tokens if 0 <= i + shift < len(graph.tokens)],
        anchors=[(start + offset, end + offset) for start, end in node.spans],
        properties=dict(node.properties),
        top=node in node.graph.tops,
    )
    copy.extra = deepcopy(node.extra)
    return copy


def _copy_edge(edge: Edge, source: Node, target: Node) -> None:
    copy = source.graph.add_edge(source, target, *edge.labels, **edge.attributes)
    copy.extra = deepcopy(edge.extra)
