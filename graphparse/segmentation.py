"""Which sentences and tokens of an input a parser keeps."""

from collections.abc import Iterable, Iterator

from graphparse.graph import Graph
from graphparse.tokenization import Tokenizer
from graphparse.tokenization.origins import ORIGIN


def sentences_in(
    graphs: Iterable[Graph], format: str, splitter: Tokenizer, retokenize: bool
) -> Iterator[Graph]:
    """The sentences to parse, of what was read in `format`.

    `retokenize` drops their tokens. CoNLL-U holds running text, so it is also split anew.
    """
    if format == "text":
        paragraphs: Iterable[str] = (graph.text for graph in graphs)
    elif format == "conllu" and retokenize:
        paragraphs = _paragraphs(graphs)
    elif retokenize:
        return (_without_tokens(graph) for graph in graphs)
    else:
        return iter(graphs)
    return (_unplaced(sentence) for text in paragraphs for sentence in splitter.sentences(text))


def opens_paragraph(graph: Graph) -> bool:
    """Whether a CoNLL-U sentence is marked as the first of a paragraph."""
    return any(key.startswith(("newpar", "newdoc")) for key in graph.metadata)


def _unplaced(sentence: Graph) -> Graph:
    del sentence.extra[ORIGIN]  # It counts from the paragraph, and not from the start of the file.
    return sentence


def _without_tokens(graph: Graph) -> Graph:
    return Graph(text=graph.text, id=graph.id, metadata=graph.metadata)


def _paragraphs(graphs: Iterable[Graph]) -> Iterator[str]:
    texts: list[str] = []
    for graph in graphs:
        if opens_paragraph(graph):
            yield " ".join(texts)
            texts = []
        texts.append(graph.text)
    yield " ".join(texts)
