"""The graphs that a task learns from."""

import itertools
import re
from collections.abc import Iterable
from pathlib import Path

from graphparse import ucca
from graphparse.converters import read
from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.parsing import Parser
from graphparse.tokenization import Tokenizer
from graphparse.training.experiment import Task

_SHORTEST_EXCLUDED = 8
"""Shorter sentences, such as "Thank you.", recur in any text, so they are not a leak."""


def read_corpus(paths: list[Path], task: Task, limit: int | None = None) -> list[Graph]:
    """The first `limit` graphs of the files, as the task reads them."""
    options = {"framework": task.framework, "encoding": task.encoding}
    files = (read(path, task.format, **options) for path in paths)
    graphs = list(itertools.islice(itertools.chain.from_iterable(files), limit))
    if paths and not graphs:
        raise GraphparseError(f"{paths[0]} holds no graphs")
    split = task.split_passages
    if split or (split is None and _are_passages(graphs[:20])):
        return [sentence for passage in graphs for sentence in ucca.split(passage)]
    return graphs


def _are_passages(graphs: list[Graph]) -> bool:
    """Whether these are UCCA graphs of several sentences each. `split` would cut a few of any."""
    units = [graph for graph in graphs if graph.framework == "ucca"]
    return sum(len(ucca.split(graph)) for graph in units) > 1.5 * len(units)


def label_with(teacher: Parser, task: Task) -> list[Graph]:
    """The teacher's graphs for the task's unlabelled text. No annotation in it is read."""
    files = (teacher.parse_file(path, task.framework) for path in task.unlabelled)
    return list(itertools.chain.from_iterable(files))


def train_tokenizer(graphs: list[Graph], treebanks: Iterable[Path]) -> Tokenizer:
    """The tokeniser learnt from the treebanks, or else from `graphs`, or by rule."""
    treebank = [graph for path in treebanks for graph in read(path)]
    treebank = treebank or [graph for graph in graphs if graph.tokens]
    return Tokenizer.train(treebank) if treebank else Tokenizer()


class Exclusions:
    """Sentences to keep out of training, in any tokenisation, case or punctuation."""

    def __init__(self, paths: Iterable[Path]) -> None:
        texts = (graph.text for path in paths for graph in read(path))
        self._letters = {
            _letters(text) for text in texts if len(re.findall(r"\w+", text)) >= _SHORTEST_EXCLUDED
        }

    def __contains__(self, graph: Graph) -> bool:
        return _letters(graph.text) in self._letters


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())
