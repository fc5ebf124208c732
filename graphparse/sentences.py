"""The part of an annotated graph that a parser may see."""

import functools
from collections.abc import Collection, Iterable

from graphparse.errors import GraphparseError
from graphparse.graph import Graph, MultiwordToken, Token
from graphparse.tokenization import Tokenizer

MAX_TOKENS = 10_000
_TOKENISATION = ("type", "paragraph", "paragraph_position")  # UCCA's layer 0.
_SPACING = ("SpaceAfter=", "SpacesAfter=", "SpacesBefore=", "SpacesInToken=")
# Comments of an AMR release that describe the gold graph, and would be false of another.
_ABOUT_THE_GRAPH = {"alignments", "annotator", "amr-annotator", "preferred", "node", "edge", "root"}


def bare_sentence(graph: Graph, framework: str, columns: Collection[str] = ()) -> Graph:
    """A new graph with the id, comments, text and tokens of `graph`, and none of its annotation
    but the token properties named in `columns`."""
    kept = {*_TOKENISATION, *columns}
    metadata = {key: value for key, value in graph.metadata.items() if key not in _ABOUT_THE_GRAPH}
    sentence = Graph(text=graph.text, framework=framework, id=graph.id, metadata=metadata)
    sentence.tokens = [Token(t.form, t.start, t.end, _bare(t, kept)) for t in graph.tokens]
    sentence.multiword_tokens = [
        MultiwordToken(m.form, m.first, m.last, _bare(m, kept)) for m in graph.multiword_tokens
    ]
    if "conllu" in graph.extra:  # The comment lines as they were written.
        sentence.extra["conllu"] = graph.extra["conllu"]
    return sentence


def tokenize_missing(graphs: Iterable[Graph], tokenizer: Tokenizer) -> None:
    """Give tokens to the graphs that have none. Tokens that are there are never changed."""
    raw = [graph for graph in graphs if not graph.tokens]
    for graph, cut in zip(raw, tokenizer.tokenize_many(g.text for g in raw), strict=True):
        graph.tokens, graph.multiword_tokens = cut.tokens, cut.multiword_tokens


def check_length(sentence: Graph) -> None:
    """Refuse what is too long to be a sentence, or even a UCCA passage."""
    if len(sentence.tokens) > MAX_TOKENS:
        raise GraphparseError(
            f"sentence {sentence.id or repr(sentence.text[:40])} has {len(sentence.tokens):,} "
            f"tokens, and the limit is {MAX_TOKENS:,}; split running text into sentences"
        )


def _bare(token: Token | MultiwordToken, kept: set[str]) -> dict[str, str]:
    properties = token.properties
    bare = (
        {} if kept.isdisjoint(properties) else {k: properties[k] for k in properties if k in kept}
    )
    if "misc" in properties and (spacing := _spacing(properties["misc"])):
        bare.setdefault("misc", spacing)
    return bare


@functools.lru_cache(maxsize=1024)
def _spacing(misc: str) -> str:
    return "|".join(item for item in misc.split("|") if item.startswith(_SPACING))
