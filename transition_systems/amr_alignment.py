"""Aligning every node of a corpus of AMR graphs to one token.

Nodes that always share a token, such as an entity, its `name` and the name's first string, are
one unit. A unit is drawn to a token by spelling and by how often its label goes with that word in
the *other* sentences, which a few rounds of EM estimate; leaving its own sentence out keeps rare
words from collecting labels. Nearness to the tokens of its neighbours decides between repeated
words. A unit that no word explains joins a neighbour.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from graphparse.errors import GraphparseError
from graphparse.graph import Graph, Node
from graphparse.transition_systems.amr_attachment import fixed_leader, likely_leaders, name_parts
from graphparse.transition_systems.amr_spelling import (
    letters_of,
    likeness,
    stem_of,
    without_negation,
)

Scores = NDArray[np.float32]

_ROUNDS = 6
_NO_WORD = 0.03  # The evidence that a token must beat.
_CROWDING = 5.0  # How strongly a token repels a unit when it has one that is no neighbour.
_FARTHEST = 0.05  # What is left of the evidence for a token far from all of a unit's neighbours.
_FIRST_MENTION = 3.0  # Its evidence, where an exact spelling has 1.
_PRONOUNS = ("i", "you", "he", "she", "we", "they")
_FUNCTION_WORDS = frozenset(
    """the a an of to in on at by for with from as is are was were be been being am 's 'm 're 've
    'd 'll do does did have has had will would shall that which who there it and""".split()  # noqa: SIM905
)


def align(graphs: Sequence[Graph]) -> None:
    """Give each node exactly one token, keeping to the alignments that nodes already have."""
    for graph in graphs:
        if graph.nodes and not graph.tokens:
            raise GraphparseError(f"{graph!r} has no tokens to align its nodes to")
    sentences = [_Sentence(graph) for graph in graphs if graph.nodes]
    if not sentences:
        return
    lexicon = _Lexicon(sentences)
    for _ in range(_ROUNDS):
        for sentence in sentences:
            sentence.estimate(lexicon.evidence(sentence))
        lexicon.count(sentences)
    for sentence in sentences:
        sentence.decide(lexicon.evidence(sentence))
    _place_the_rest(sentences, lexicon)
    for sentence in sentences:
        for node, unit in sentence.unit_of.items():
            node.tokens = (sentence.chosen[unit],)


class _Sentence:
    """A graph's units against its tokens. Matrices have a row a unit and a column a token."""

    def __init__(self, graph: Graph) -> None:
        self.words = [token.form.lower() for token in graph.tokens]
        leaders = {node: _last_leader(node) for node in graph.nodes}
        self.heads = [node for node in graph.nodes if leaders[node] is node]
        number = {node: unit for unit, node in enumerate(self.heads)}
        self.unit_of = {node: number[leader] for node, leader in leaders.items()}
        self.stems = [_stem(node) for node in self.heads]
        self.leaders = [[self.unit_of[n] for n in likely_leaders(node)] for node in self.heads]
        self.links = np.zeros((len(self.heads),) * 2, np.float32)
        for edge in graph.edges:
            ends = self.unit_of[edge.source], self.unit_of[edge.target]
            self.links[ends] = self.links[ends[::-1]] = ends[0] != ends[1]
        self.kinship = np.maximum(self.links, 0.3 * np.minimum(self.links @ self.links, 1))
        np.fill_diagonal(self.kinship, 0)
        self.follows = np.zeros_like(self.links)  # The strings of a name come in order.
        for name in (node for node in graph.nodes if node.label == "name"):
            for first, second in pairwise(name_parts(name)):
                self.follows[self.unit_of[second], self.unit_of[first]] = 1
        self.is_content = np.array(
            [bool(letters_of(w)) and w not in _FUNCTION_WORDS and w[0] != "<" for w in self.words]
        )
        self.pairs: NDArray[np.intp] = np.zeros(0, np.intp)
        self.spelling: Scores = np.zeros((len(self.heads), len(self.words)), np.float32)
        self.belief = np.zeros_like(self.spelling)
        self.counted = np.zeros_like(self.spelling)  # This sentence's part of the lexicon's counts.
        self.chosen: dict[int, int] = {}

    def spell(self, likenesses: Scores) -> None:
        """Take the likeness of each pair, and add what only the sentence or the graph shows."""
        self.spelling = likenesses
        letters = [letters_of(word) for word in self.words]
        for unit, node in enumerate(self.heads):
            row, whole = likenesses[unit], letters_of(self.stems[unit])
            if node.tokens:
                self.chosen[unit] = max(node.tokens, key=lambda index: row[index])
                self.belief[unit, self.chosen[unit]] = 1
            for index, start in enumerate(letters):  # B-Raf, or look-up, over several tokens.
                begins = start and whole.startswith(start)
                if begins and whole in accumulate(letters[index : index + 8]):
                    row[index] = 1
        self._prefer_first_mentions()
        for unit, node in enumerate(self.heads):
            if node.label == "multi-sentence":
                likenesses[unit, :-2] = [0.7 * (word in ".!?;:") for word in self.words[:-2]]
            elif node.parents("month"):  # In "3 March", the month is the word.
                likenesses[unit] *= [1.0 if word.isalpha() else 0.5 for word in self.words]
            for parent in node.parents("polarity") if node.label == "-" else ():
                self._spell_negation(unit, self.unit_of[parent])

    def _prefer_first_mentions(self) -> None:
        """A node with several parents is mentioned several times, and belongs to the first."""
        labels = Counter(self.stems)
        for unit, node in enumerate(self.heads):
            if labels[self.stems[unit]] == 1 and (
                len(node.incoming) > 1 or node.label in _PRONOUNS
            ):
                mentions = np.flatnonzero(self.spelling[unit] >= 0.7)
                self.spelling[unit, mentions[:1]] = _FIRST_MENTION

    def _spell_negation(self, unit: int, negated: int) -> None:
        stem = self.stems[negated]
        for index, word in enumerate(self.words):
            bare = without_negation(word)
            if bare != word and likeness(stem, bare) >= max(likeness(stem, word), 0.4):
                self.spelling[unit, index] = 1

    def _context(self, units: slice) -> Scores:
        """How well each token suits these units, given where the others probably are."""
        nearness = self.kinship[units] @ self.belief @ _closeness(len(self.words)) + 1e-6
        nearness[:, 1:] += 3 * self.follows[units] @ self.belief[:, :-1]
        nearness[:, :-1] += 3 * self.follows.T[units] @ self.belief[:, 1:]
        nearness /= nearness.max(axis=1, keepdims=True)
        rivals = (
            self.belief.sum(axis=0) - self.belief[units] - 0.9 * self.links[units] @ self.belief
        )
        context: Scores = (_FARTHEST + (1 - _FARTHEST) * nearness) / (1 + _CROWDING * rivals**2)
        return context

    def estimate(self, evidence: Scores) -> None:
        """The E step: how probably each unit belongs to each token."""
        weights = (evidence * self._context(slice(None))) ** 2
        belief = weights / (weights.sum(axis=1, keepdims=True) + _NO_WORD**2)
        given = list(self.chosen)
        belief[given] = self.belief[given]
        self.belief = belief

    def choose(self, unit: int, index: int) -> None:
        self.chosen[unit] = index
        self.belief[unit] = 0
        self.belief[unit, index] = 1

    def decide(self, evidence: Scores) -> None:
        """Settle the units that some word explains, the surest first."""
        for unit in np.argsort(-self.belief.max(axis=1), kind="stable").tolist():
            if unit in self.chosen:
                continue
            scores = evidence[unit] * self._context(slice(unit, unit + 1))[0]
            if scores.max() > _NO_WORD:
                self.choose(unit, int(scores.argmax()))
            else:
                self.belief[unit] = 0

    def free_word(self, unit: int) -> int | None:
        """The best content word that has no node, if one stands by a neighbour's word."""
        free = self.is_content & (self.belief.sum(axis=0) == 0) & (self.spelling.max(axis=0) < 0.7)
        scores = self._context(slice(unit, unit + 1))[0] * free
        return int(scores.argmax()) if scores.max() > 0.6 else None

    def placed_neighbours(self, unit: int) -> list[int]:
        """Those that have a token: the likely leaders, or else all, children first."""
        node = self.heads[unit]
        around = [self.unit_of[other] for other in node.children() + node.parents()]
        around += np.flatnonzero(self.links[unit]).tolist()
        leaders = [other for other in self.leaders[unit] if other in self.chosen]
        return leaders or [other for other in around if other in self.chosen]


@lru_cache(maxsize=128)
def _closeness(length: int) -> Scores:
    """For each pair of positions: 1 for neighbours, and less the farther apart they are."""
    positions = np.arange(length, dtype=np.float32)
    closeness: Scores = 1 / (1 + np.abs(np.abs(positions[:, None] - positions) - 1) / 3)
    return closeness


def _stem(node: Node) -> str:
    label = node.label or ""
    return label.lower() if "constant" in node.properties else stem_of(label)


def _last_leader(node: Node) -> Node:
    """The head of the node's unit: the first on its way that is aligned, or lies on a loop."""
    chain = {node}
    last = node
    while not last.tokens and (leader := fixed_leader(last)):
        if leader in chain:
            return leader
        chain.add(leader)
        last = leader
    return last


class _Lexicon:
    """How often each word of the corpus yields each label."""

    def __init__(self, sentences: list[_Sentence]) -> None:
        self.frequency = Counter(word for sentence in sentences for word in sentence.words)
        numbers: dict[tuple[str, str], int] = {}
        for sentence in sentences:
            sentence.pairs = np.array(
                [
                    [numbers.setdefault((stem, word), len(numbers)) for word in sentence.words]
                    for stem in sentence.stems
                ]
            )
        likenesses = np.array([likeness(*pair) for pair in numbers], np.float32)
        self.word_counts = np.array([self.frequency[word] for _, word in numbers], np.float32)
        for sentence in sentences:
            sentence.spell(likenesses[sentence.pairs])
        self.counts = np.zeros(len(numbers), np.float32)

    def count(self, sentences: list[_Sentence]) -> None:
        """The M step."""
        self.counts[:] = 0
        for sentence in sentences:
            unexplained = np.maximum(1 - sentence.belief.sum(axis=1, keepdims=True), 0)
            unused = np.maximum(1 - sentence.belief.sum(axis=0), 0.05)
            sentence.counted = sentence.belief + unexplained * unused / max(unused.sum(), 1)
            np.add.at(self.counts, sentence.pairs, sentence.counted)

    def association(self, sentence: _Sentence) -> Scores:
        """The share of each word's occurrences in other sentences that yield each label."""
        pairs, inverse = np.unique(sentence.pairs, return_inverse=True)
        own = np.bincount(inverse.ravel(), sentence.counted.ravel(), len(pairs))
        elsewhere = np.maximum(self.counts[pairs] - own, 0) / (self.word_counts[pairs] + 1)
        shares: Scores = np.minimum(elsewhere, 1).astype(np.float32)[inverse]
        return shares.reshape(sentence.pairs.shape)

    def evidence(self, sentence: _Sentence) -> Scores:
        learnt = self.association(sentence)
        learnt[:, ~sentence.is_content] *= 0.3
        learnt[[bool(leaders) for leaders in sentence.leaders]] = 0
        return sentence.spelling + learnt


def _place_the_rest(sentences: list[_Sentence], lexicon: _Lexicon) -> None:
    """Put each unit that no word explains on a free word, or on its most telling neighbour."""
    spelt: Counter[str] = Counter()
    silent: Counter[str] = Counter()
    company: Counter[tuple[str, str]] = Counter()
    for sentence in sentences:
        for unit, stem in enumerate(sentence.stems):
            if unit in sentence.chosen:
                spelt[stem] += 1
            else:
                silent[stem] += 1
                company.update({(stem, word) for word in _neighbour_words(sentence, unit)})
    for sentence in sentences:
        waiting = [unit for unit in range(len(sentence.stems)) if unit not in sentence.chosen]
        for unit in waiting:
            stem = sentence.stems[unit]
            usually_a_word = silent[stem] <= 2 + spelt[stem] / 4 and not sentence.leaders[unit]
            if usually_a_word and (index := sentence.free_word(unit)) is not None:
                sentence.choose(unit, index)
        while waiting := [unit for unit in waiting if unit not in sentence.chosen]:
            unit = next((u for u in waiting if sentence.placed_neighbours(u)), waiting[0])
            indices = [sentence.chosen[other] for other in sentence.placed_neighbours(unit)]
            shares = [
                (company[sentence.stems[unit], word] - 1) / (lexicon.frequency[word] + 1)
                for word in (sentence.words[index] for index in indices)
            ]
            best = indices[int(np.argmax(shares))] if indices else int(sentence.is_content.argmax())
            sentence.choose(unit, best)


def _neighbour_words(sentence: _Sentence, unit: int) -> list[str]:
    return [sentence.words[sentence.chosen[other]] for other in sentence.placed_neighbours(unit)]
