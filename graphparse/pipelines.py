"""The sentences of spaCy, Stanza and the conllu package, as graphs with tokens and columns.

Their objects are known by their attributes, so none of those libraries is imported.
"""

from collections.abc import Collection, Iterable
from typing import Any

from graphparse.converters import loads
from graphparse.converters.offsets import place, place_in_own_text
from graphparse.errors import GraphparseError
from graphparse.graph import Graph, MultiwordToken, Token
from graphparse.tokenization.origins import ORIGIN, Origin

SPACY_COLUMNS = {"lemma": "lemma_", "upos": "pos_", "xpos": "tag_", "feats": "morph"}


def from_pipeline(item: Any, columns: Collection[str]) -> Graph | None:
    """The graph of another library's sentence, with at least `columns`; None if it is not one."""
    if hasattr(item, "vocab") and hasattr(item, "sents"):
        return _from_spacy(item[:], columns)
    if hasattr(item, "tokens") and hasattr(item, "words"):
        return _from_stanza(item, columns)
    if hasattr(item, "serialize") and hasattr(item, "metadata"):
        return next(iter(loads(item.serialize(), "conllu") if item else []), Graph())
    return None


def sentences_of(document: Any) -> Iterable[Any]:
    """The sentences of a spaCy `Doc` or `Span`, or of a Stanza `Document`, for `as_sentence`."""
    if hasattr(document, "sentences"):
        return list(document.sentences)
    if not hasattr(document, "vocab"):
        raise GraphparseError(
            f"expected a string, a spaCy Doc or a Stanza Document, not {document!r:.80}"
        )
    if not document.doc.has_annotation("SENT_START"):
        raise GraphparseError("the Doc has no sentences; add a sentencizer, or pass `doc.text`")
    return list(document.sents)


def _from_spacy(span: Any, columns: Collection[str]) -> Graph:
    """White space, of which spaCy makes tokens too, stays in the text only."""
    graph, offset = Graph(text=span.text), span.start_char
    graph.extra[ORIGIN] = Origin([0], [offset])
    for word in span:
        if form := word.text.strip():
            start = word.idx + word.text.index(form) - offset
            values = {name: str(getattr(word, SPACY_COLUMNS[name])) for name in columns}
            graph.tokens.append(Token(form, start, start + len(form), _filled(values)))
    return graph


def _from_stanza(sentence: Any, columns: Collection[str]) -> Graph:
    graph = Graph()
    for token in sentence.tokens:
        first = len(graph.tokens)
        for word in token.words or [token]:  # Without the mwt processor, some have no words.
            values = {name: getattr(word, name, "") for name in columns}
            graph.tokens.append(Token(word.text, 0, 0, _filled(values)))
        if len(graph.tokens) - first > 1:
            graph.multiword_tokens.append(MultiwordToken(token.text, first, len(graph.tokens) - 1))
        else:
            graph.tokens[first].form = token.text
    if not place(graph, sentence.text):
        place_in_own_text(graph)
    elif graph.tokens and (start := sentence.tokens[0].start_char) is not None:
        graph.extra[ORIGIN] = Origin([0], [start - graph.tokens[0].start])
    return graph


def _filled(values: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in values.items() if value}
