"""The front door: sentences in, graphs out."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from graphparse.converters import format_of, read
from graphparse.encoders.fast_inference import speed_up
from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.parsing.hardware import DTYPES, choose_device, choose_precision, use_threads
from graphparse.parsing.model import FILES, Model
from graphparse.registry import suggestion
from graphparse.sentences import bare_sentence, check_length, tokenize_missing

Sentence = str | Sequence[str] | Graph

BATCH_SIZE = 1024
_CHARACTERS_A_SENTENCE = 100
"""A batch also ends at `batch_size` times this much text, so long sentences need no more memory."""


class Parser:
    """Parses sentences with a model; get one from `graphparse.load`."""

    def __init__(self, model: Model, batch_size: int = BATCH_SIZE) -> None:
        if batch_size < 1:
            raise GraphparseError(f"the batch size must be at least 1, not {batch_size}")
        self.model, self.batch_size = model, batch_size

    @property
    def frameworks(self) -> list[str]:
        """The frameworks that the model parses."""
        return list(self.model.scorers)

    def parse(self, sentence: Sentence, framework: str | None = None) -> Graph:
        """The graph of one sentence: a string, a list of tokens, or a graph to parse anew."""
        return next(self.parse_many([sentence], framework))

    def parse_many(
        self, sentences: Iterable[Sentence], framework: str | None = None
    ) -> Iterator[Graph]:
        """Exactly one graph for each item, blank ones too, in order and a batch at a time.

        Of a graph, only the id, comments, text and tokens are read, and any columns that the
        model was trained to take as input.
        """
        if isinstance(sentences, str | Graph):
            raise GraphparseError("parse_many takes a list of sentences; for one, call parse")
        return self._parse_batches(sentences, self._choose(framework))

    def parse_text(self, document: str, framework: str | None = None) -> Iterator[Graph]:
        """Split running text into sentences, and give the graph of each."""
        return self.parse_many(self.model.tokenizers[self.frameworks[0]].split(document), framework)

    def parse_file(self, path: str | Path, framework: str | None = None) -> Iterator[Graph]:
        """The graph of each sentence in a file."""
        items = read(path, framework=framework)
        if format_of(path) == "text":
            return (g for item in items for g in self.parse_text(item.text, framework))
        return self.parse_many(items, framework)

    def _choose(self, framework: str | None) -> str:
        if framework is None and len(self.frameworks) == 1:
            return self.frameworks[0]
        if framework is None or framework.lower() not in self.frameworks:
            advice = suggestion("", self.frameworks)
            raise GraphparseError(f"this model does not parse '{framework}'; {advice}")
        return framework.lower()

    def _parse_batches(self, sentences: Iterable[Sentence], framework: str) -> Iterator[Graph]:
        batch, characters = [], 0
        columns = list(self.model.scorers[framework].inventory.inputs)
        for item in sentences:
            batch.append(_bare(item, framework, columns))
            characters += len(batch[-1].text)
            if max(len(batch), characters // _CHARACTERS_A_SENTENCE) >= self.batch_size:
                yield from self._parse_batch(batch, framework)
                batch, characters = [], 0
        yield from self._parse_batch(batch, framework)

    def _parse_batch(self, batch: list[Graph], framework: str) -> Iterator[Graph]:
        tokenize_missing(batch, self.model.tokenizers[framework])
        for sentence in batch:
            check_length(sentence)
            for column in self.model.scorers[framework].inventory.inputs:
                # FEATS is rightly empty in a short sentence; the other columns never are.
                given = any(column in token.properties for token in sentence.tokens)
                if sentence.tokens and not given and column != "feats":
                    raise GraphparseError(f"this model reads '{column}', which {sentence!r} lacks")
        return self.model.parse(batch, framework)


def _bare(item: Sentence, framework: str, columns: list[str]) -> Graph:
    if isinstance(item, Graph):
        return bare_sentence(item, framework, columns)
    if isinstance(item, str):
        return Graph(text=item, framework=framework)
    words = list(item) if isinstance(item, Iterable) else [item]
    if not all(isinstance(word, str) and word for word in words):
        raise GraphparseError(f"expected a string, non-empty tokens or a Graph, not {item!r:.80}")
    return Graph(words, framework=framework)


def load(
    model: str | Path | None = None,
    *,
    device: str = "auto",
    precision: str = "fp32",
    threads: int | None = None,
    batch_size: int = BATCH_SIZE,
) -> Parser:
    """The parser in a model folder, or in the Hugging Face repository of that name.

    `device` is `auto`, `cpu`, `cuda`, `cuda:1` and so on. `precision` is `fp32`, `bf16`, `fp16`,
    or `auto` for bf16 where it is fast. `threads` sets torch's for the whole process.
    `batch_size` is the most sentences parsed together.
    """
    if model is None:
        raise GraphparseError("no model is built in yet; name a folder made by `graphparse train`")
    use_threads(threads)
    place = choose_device(str(device))
    dtype = DTYPES[choose_precision(precision, place)]
    loaded = Model.load(_folder_of(model)).to(place, dtype)
    if place.type == "cpu":
        speed_up(loaded)
    return Parser(loaded, batch_size)


def _folder_of(model: str | Path) -> Path:
    folder = Path(model).expanduser()
    # A mistyped `runs/ucca` is no hub id, and must not be sent to the hub.
    if isinstance(model, Path) or len(folder.parts) != 2 or folder.parent.exists():
        if not folder.is_dir():
            raise GraphparseError(f"no model folder at {folder}")
        return folder
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(model, allow_patterns=FILES))
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise GraphparseError(f"'{model}' is neither a folder nor a hub model: {cause}") from error
