"""From a corpus to what the network learns: the oracle's steps, and the vocabularies in them."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.network import Inventory, Scorer
from graphparse.network.lexicon import LexicalClassifier
from graphparse.sentences import bare_sentence
from graphparse.transition_systems import Skeleton, System
from graphparse.transition_systems.actions import NONE
from graphparse.transition_systems.derivations import derive_all
from graphparse.transition_systems.skeleton import Tags
from graphparse.transition_systems.state import Integers

logger = logging.getLogger(__name__)

_MAX_NAMED = 10
_MAX_VALUES = 300
"""A feature tells this many values apart. Labels are numbered by frequency, so rare ones share."""


class Example(NamedTuple):
    """A bare sentence with its gold steps and, for each tag, its tokens' labels or NONE.

    `links` are the pairs of words that the lookahead learns, and `task` is its task's number.
    """

    sentence: Graph
    moves: Integers
    legal: np.ndarray
    features: np.ndarray
    tags: dict[str, Integers]
    links: Integers
    task: int

    @property
    def words(self) -> list[str]:
        return [token.form for token in self.sentence.tokens]


class TrainingSet:
    """The examples of the graphs that `system` can derive. The others are named in the log.

    `corpora` holds the graphs of each task that the network learns, by the task's number.
    """

    def __init__(
        self,
        system: System,
        corpora: Mapping[int, Sequence[Graph]],
        inputs: Sequence[str],
        lookahead: bool,
        tags: Sequence[str] | None = None,
    ) -> None:
        graphs = [graph for corpus in corpora.values() for graph in corpus if graph.tokens]
        tasks = [task for task, corpus in corpora.items() for graph in corpus if graph.tokens]
        self.machine, replays = derive_all(system, graphs)
        self.examples: list[Example] = []
        self.left_out = 0
        tagged: list[Tags] = []
        for task, replay in zip(tasks, replays, strict=True):
            graph, steps = replay.gold, replay.derivation
            if steps is not None:
                sentence = bare_sentence(graph, system.framework, inputs)
                links = _links(steps.built, len(graph.tokens))
                self.examples.append(Example(sentence, *steps[:3], {}, links, task))
                tagged.append(steps.built.tags)
                continue
            self.left_out += 1
            if self.left_out <= _MAX_NAMED:
                logger.warning("left out %s: %s", graph.id or repr(graph), replay.error)
        if (kept := len(self.examples)) <= self.left_out:
            total = sum(map(len, corpora.values()))
            raise GraphparseError(
                f"only {kept} of {total} training graphs suit '{system.framework}'"
            )

        learnt = {}
        for tag in (t for t in system.tags if t not in inputs and (tags is None or t in tags)):
            if labels := sorted({label for own in tagged for label in own[tag] if label}):
                learnt[tag] = labels
                numbers = {None: NONE} | {label: number for number, label in enumerate(labels)}
                for example, own in zip(self.examples, tagged, strict=True):
                    example.tags[tag] = np.array([numbers[label] for label in own[tag]])
        tokens = [token for example in self.examples for token in example.sentence.tokens]
        word_slots = sum(self.machine.feature_groups[:3])
        largest = np.max([e.features[:, word_slots:].max(0) for e in self.examples], axis=0)
        self.inventory = Inventory(
            labels=self.machine.labels,
            action_labels=self._action_labels(),
            tags=learnt,
            inputs={
                c: sorted({t.properties[c] for t in tokens if c in t.properties}) for c in inputs
            },
            forms=sorted({token.form.lower() for token in tokens}),
            value_counts=(largest.astype(np.int64) + 2).clip(1, _MAX_VALUES).tolist(),
            lookahead=lookahead,
        )

    def fill_lexicon(self, scorer: Scorer) -> None:
        """Tell the scorer's lexical classifiers which labels each form had."""
        batch = Batch(self.examples)
        forms = scorer.lexicon.look_up([t.form for s in batch.sentences for t in s.tokens])[:, 0]
        for tag, classifier in scorer.tags.items():
            if isinstance(classifier, LexicalClassifier):
                known = batch.tags[tag] != NONE
                classifier.remember(forms[known], batch.tags[tag][known])
        words = scorer.anchors(batch.features)[:, 1]
        for action, choices in scorer.choices.items():
            classifier = scorer.labels[str(action)]
            if isinstance(classifier, LexicalClassifier):
                steps = (batch.moves[:, 0] == action) & (words > 0)
                positions = batch.starts[batch.owners[steps]] + words[steps] - 1
                classifier.remember(forms[positions], choices.searchsorted(batch.moves[steps, 1]))

    def summary(self) -> dict[str, float]:
        """Counts that describe the set. A step is ambiguous, and cannot be learnt, if its
        sentence has another with the same features and a different move."""
        words = sum(len(example.sentence.tokens) for example in self.examples)
        steps = sum(len(example.moves) for example in self.examples)
        ambiguous = 0
        for example in self.examples:
            states = [row.tobytes() for row in example.features]
            if len(set(states)) < len(states):
                pairs = set(zip(states, map(bytes, example.moves), strict=True))
                moves_of = Counter(state for state, _ in pairs)
                ambiguous += sum(moves_of[state] > 1 for state in states)
        return {
            "sentences": len(self.examples),
            "left_out": self.left_out,
            "words": words,
            "steps": steps,
            "ambiguous_steps": ambiguous,
            "labels": len(self.inventory.labels),
            **{f"{tag}_labels": len(labels) for tag, labels in self.inventory.tags.items()},
        }

    def _action_labels(self) -> dict[int, list[int]]:
        machine, system = self.machine, self.machine.system
        moves = np.concatenate([example.moves for example in self.examples])
        found = {}
        for action in (action for action, spec in system.actions.items() if spec.labelled):
            spare = [machine.numbers[label] for label in system.spare_labels.get(action, ())]
            if numbers := sorted({*moves[moves[:, 0] == action, 1].tolist(), *spare}):
                found[action] = numbers
        return found


class Batch:
    """Examples end to end. `owners` gives the sentence of each step, `starts` its first word."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.sentences = [example.sentence for example in examples]
        self.owners = np.repeat(np.arange(len(examples)), [len(e.moves) for e in examples])
        self.moves = np.concatenate([example.moves for example in examples])
        self.legal = np.concatenate([example.legal for example in examples])
        self.features = np.concatenate([example.features for example in examples], dtype=np.int64)
        self.starts = np.cumsum([0, *(len(sentence.tokens) for sentence in self.sentences)])[:-1]
        self.links = np.concatenate(
            [e.links + n for e, n in zip(examples, self.starts, strict=True)]
        )
        self.tags = {t: np.concatenate([e.tags[t] for e in examples]) for t in examples[0].tags}


def _links(built: Skeleton, tokens: int) -> Integers:
    """(links, 2): the pairs of words (from 0, in order) whose nodes an edge joins."""
    anchors = np.array([*range(tokens + 1), *(vertex.anchor for vertex in built.vertices)]) - 1
    pairs = np.sort(anchors[np.array([arc[:2] for arc in built.arcs], int).reshape(-1, 2)])
    return pairs[(pairs[:, 0] >= 0) & (pairs[:, 0] < pairs[:, 1])]
