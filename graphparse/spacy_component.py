"""A spaCy component that puts graphs on each sentence: `nlp.add_pipe("graphparse")`.

spaCy imports this module whenever it makes a pipeline, so the model waits until it is used.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple
from functools import cached_property
from typing import TYPE_CHECKING, Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import minibatch

import graphparse
from graphparse.graph import Graph, MultiwordToken, Node
from graphparse.pipelines import SPACY_COLUMNS
from graphparse.sentences import as_sentence
from graphparse.tokenization import document_span
from graphparse.tokenization.origins import ORIGIN, Origin

if TYPE_CHECKING:
    from graphparse.parsing import Parser

_PACKED = "graphparse.Graph"


class GraphComponent:
    """Parses spaCy's sentences, over spaCy's tokens, into `frameworks` (by default all)."""

    def __init__(self, model: str | None, frameworks: list[str] | None, device: str) -> None:
        self.model, self.frameworks, self.device = model, frameworks, device

    @cached_property
    def parser(self) -> "Parser":
        """The parser, loaded at first use. Assign one to choose its other settings."""
        from graphparse.parsing import load

        return load(self.model, device=self.device)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        """The docs with their graphs. The sentences of `batch_size` docs are parsed together."""
        for batch in minibatch(docs, batch_size):
            sentences = list(itertools.chain.from_iterable(map(self._sentences, batch)))
            # Read once here, not once for each framework.
            bare = (as_sentence(sentence, "", SPACY_COLUMNS) for sentence in sentences)
            results = self.parser.parse_all(bare, self.frameworks)
            for sentence, graphs in zip(sentences, results, strict=True):
                sentence._.graphs = graphs
            yield from batch

    def _sentences(self, doc: Doc) -> Iterable[Span]:
        """The sentences of `doc`, which gets ours if no earlier component gave it any."""
        if not doc.has_annotation("SENT_START"):
            starts = {document_span(sentence)[0] for sentence in self.parser.split(doc.text)}
            starts.discard(min(starts, default=0))  # Leading white space joins the first.
            for token in doc[1:]:
                token.is_sent_start = token.idx in starts
        return list(doc.sents)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "parser"}


@Language.factory(  # type: ignore[untyped-decorator]
    "graphparse",
    default_config={"model": None, "frameworks": None, "device": "auto"},
    assigns=["span._.graphs", "doc._.graphs"],
)
def make_component(
    nlp: Language, name: str, model: str | None, frameworks: list[str] | None, device: str
) -> GraphComponent:
    """The factory that spaCy finds by its entry point."""
    return GraphComponent(model, frameworks, device)


def node_tokens(sentence: Span, node: Node) -> list[Token]:
    """The tokens of `sentence` that `node` is anchored to; for a UCCA unit, all under it."""
    nodes = node.descendants() if node.graph.framework == "ucca" else [node]
    shift = sentence.start_char
    spans = [(shift + start, shift + end) for each in nodes for start, end in each.anchors]
    found = (sentence.doc.char_span(*span, alignment_mode="expand") or () for span in spans)
    return sorted({token for span in found for token in span if not token.is_space})


# These let `Doc.to_bytes`, `DocBin` and worker processes carry graphs, and unpickle nothing.
def _pack(value: Any, chain: Callable[[Any], Any] | None = None) -> Any:
    if not isinstance(value, Graph):
        return chain(value) if chain else value
    state = value.__getstate__()
    state["tokens"] = [
        (t.form, t.start, t.end, t.properties, t.head, t.deprel) for t in value.tokens
    ]
    state["multiword_tokens"] = list(map(astuple, value.multiword_tokens))
    return {_PACKED: state}


def _unpack(value: dict[Any, Any], chain: Callable[[Any], Any] | None = None) -> Any:
    if _PACKED not in value:
        return chain(value) if chain else value
    state, graph = value[_PACKED], Graph()
    state["tokens"] = [graphparse.Token(*fields) for fields in state["tokens"]]
    state["multiword_tokens"] = [MultiwordToken(*fields) for fields in state["multiword_tokens"]]
    state["nodes"], state["edges"] = _as_tuples(state["nodes"]), _as_tuples(state["edges"])
    if ORIGIN in state["extra"]:
        state["extra"][ORIGIN] = Origin(*state["extra"][ORIGIN])
    graph.__setstate__(state)
    return graph


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


srsly.msgpack_encoders.register("graphparse", func=_pack)
srsly.msgpack_decoders.register("graphparse", func=_unpack)
Span.set_extension("graphs", default=None, force=True)
Span.set_extension("node_tokens", method=node_tokens, force=True)
Doc.set_extension("graphs", getter=lambda doc: [s._.graphs for s in doc.sents], force=True)
