"""A batch of sentences on its way through the encoder and the decoders."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

import torch

from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.parsing.decoder import Decoded, decode
from graphparse.parsing.model import Model
from graphparse.sentences import bare_sentence, check_length, tokenize_missing
from graphparse.transition_systems import Skeleton
from graphparse.transition_systems.ud import basic_tree_only

_Chunk = dict[str, tuple[Decoded, dict[int, int]]]
"""For each framework, what was decoded, and the place in it of each item that has tokens."""


class Job(NamedTuple):
    """What to parse into, and how."""

    models: Sequence[Model]
    frameworks: dict[str, str]
    """For each framework that is wanted, the one whose scorer gives it."""
    beam: int
    best: int
    """The most graphs to give for a sentence."""


class Batch:
    """Each item as a bare sentence for each scorer, with the tokens that this scorer expects."""

    def __init__(self, job: Job, sentences: dict[str, list[Graph]]) -> None:
        self._job, self._sentences = job, sentences
        for framework, own in sentences.items():
            tokenize_missing(own, job.models[0].tokenizers[framework])
            for sentence in own:
                _check(sentence, job.models[0].scorers[framework].inventory.inputs)
        self._lengths = [len(sentence.tokens) for sentence in next(iter(sentences.values()))]
        self.words = sum(self._lengths)
        self._chunks: list[tuple[list[int], Callable[[], _Chunk]]] = []

    def start(self, pool: Executor | None, words_a_chunk: float) -> None:
        """Share the work out in chunks of like length, which take a like number of steps."""
        order = sorted(range(len(self._lengths)), key=self._lengths.__getitem__, reverse=True)
        size = max(self.words / max(round(self.words * self._job.beam / words_a_chunk), 1), 1)
        before = itertools.accumulate((self._lengths[item] for item in order), initial=0)
        numbered = zip(
            (min(words, self.words - 1) // size for words in before), order, strict=False
        )
        for _, group in itertools.groupby(numbered, lambda pair: pair[0]):
            items = [item for _, item in group]
            work = partial(self._decode, items)
            self._chunks.append((items, pool.submit(work).result if pool else work))

    def graphs(self) -> Iterator[dict[str, list[Graph]]]:
        """For each item in order, its graphs in each framework."""
        chunk_of: dict[int, _Chunk] = {}
        for items, result in self._chunks:
            chunk_of |= dict.fromkeys(items, result())
        self._chunks.clear()
        for item in range(len(self._lengths)):
            yield {name: self._lift(chunk_of[item], item, name) for name in self._job.frameworks}

    def _decode(self, items: list[int]) -> _Chunk:
        models = self._job.models
        worded = {
            framework: {item: own[item] for item in items if own[item].tokens}
            for framework, own in self._sentences.items()
        }
        worded = {framework: own for framework, own in worded.items() if own}
        words = [[t.form for t in s.tokens] for own in worded.values() for s in own.values()]
        sizes = [sum(len(s.tokens) for s in own.values()) for own in worded.values()]
        chunk: _Chunk = {}
        with torch.inference_mode():
            vectors = [model.encoder(words).split_with_sizes(sizes) for model in models if words]
            for (framework, own), *parts in zip(worded.items(), *vectors, strict=True):
                scorers = [model.scorers[framework] for model in models]
                decoded = decode(scorers, list(own.values()), parts, self._job.beam)
                chunk[framework] = decoded, {item: place for place, item in enumerate(own)}
        return chunk

    def _lift(self, chunk: _Chunk, item: int, wanted: str) -> list[Graph]:
        framework, count = self._job.frameworks[wanted], self._job.best
        scorer, sentence = self._job.models[0].scorers[framework], self._sentences[framework][item]
        found = [(0.0, Skeleton())]
        if sentence.tokens:
            decoded, places = chunk[framework]
            found = decoded.skeletons(places[item], self._job.beam if count > 1 else 1)
        graphs: list[Graph] = []
        for score, skeleton in found:
            # Each graph is made anew just as it is wanted. One that is written and dropped then
            # dies young, and sets off no full garbage collection over all that torch has loaded.
            graph = bare_sentence(sentence, framework, scorer.inventory.inputs)
            scorer.machine.system.lift(skeleton, graph)
            if wanted != framework:
                basic_tree_only(graph)
            if graph not in graphs:  # Several derivations can build one graph.
                graphs.append(graph)
                if count > 1:
                    graph.metadata |= {"rank": str(len(graphs)), "log_probability": f"{score:.4f}"}
        return graphs[:count]


def _check(sentence: Graph, columns: dict[str, list[str]]) -> None:
    check_length(sentence)
    for column in columns:
        # FEATS is rightly empty in a short sentence; the other columns never are.
        given = any(column in token.properties for token in sentence.tokens)
        if sentence.tokens and not given and column != "feats":
            raise GraphparseError(f"this model reads '{column}', which {sentence!r} lacks")
