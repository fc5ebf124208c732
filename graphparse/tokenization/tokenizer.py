"""The tokeniser that users and the parser call."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from graphparse.atomic import write_text
from graphparse.graph import Graph
from graphparse.tokenization.rules import Rules

_BLANK_LINE = re.compile(r"(?:\r\n?+|\n)[^\S\r\n]*+[\r\n]|\u2029")


class Tokenizer:
    """Splits text into sentences and tokens."""

    def __init__(self, split_hyphens: bool = True) -> None:
        self._model = Rules(split_hyphens)

    def tokenize(self, text: str) -> Graph:
        """One graph with `text` unchanged and its tokens, however many sentences it holds."""
        return self.tokenize_many([text])[0]

    def tokenize_many(self, texts: Iterable[str]) -> list[Graph]:
        """`tokenize` for each text, faster than one at a time."""
        return self._model.tokenize(list(texts))

    def split(self, document: str) -> Iterator[Graph]:
        """A graph with tokens for each sentence. A blank line always ends a sentence."""
        for block in _BLANK_LINE.split(document):
            if paragraph := " ".join(block.split()):
                cuts = [0, *self._model.sentence_ends(paragraph), len(paragraph)]
                yield from self.tokenize_many(paragraph[a:b].strip() for a, b in pairwise(cuts))

    def save(self, folder: str | Path) -> None:
        """Write the tokeniser into `folder`."""
        settings = {"split_hyphens": self._model.split_hyphens}
        write_text(Path(folder) / "word_tokenizer.json", json.dumps(settings))

    @classmethod
    def load(cls, folder: str | Path) -> "Tokenizer":
        """The tokeniser that `save` wrote into `folder`."""
        return cls(**json.loads((Path(folder) / "word_tokenizer.json").read_bytes()))
