"""ELAS, EULAS and LAS."""

import io
import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scoring_samples import bilexical, reference_scorers
from udtools import udeval

from graphparse import Graph, GraphparseError, MultiwordToken, dumps, evaluate
from graphparse.metrics import Counts
from graphparse.metrics.ud import PATH_LIMIT, collapse


def eud(text, *edges, **options):
    return bilexical(text, *edges, framework="eud", **options)


def test_eulas_ignores_subtypes():
    gold, predicted = eud("go home", (0, 1, "obl:to")), eud("go home", (0, 1, "obl:at"))
    assert evaluate(gold, predicted).counts == Counts(2, 2, 1)
    assert evaluate(gold, predicted, "EULAS").counts == Counts(2, 2, 2)


def test_paths_through_empty_nodes_become_edges():
    graph = eud("a b", tops=())
    a, b = graph.nodes
    first, second, childless = (graph.add_node(after=2, top=not i) for i in range(3))
    for source, target, label in [
        (a, second, "conj:and"),
        (first, second, "xcomp"),
        (second, first, "loop"),
        (second, b, "obj"),
        (first, a, "nsubj"),
        (b, childless, "dep"),
    ]:
        graph.add_edge(source, target, label)
    assert set(collapse(graph)) == {
        (0, 1, "root>nsubj"),
        (0, 2, "root>xcomp>obj"),
        (1, 2, "conj:and>obj"),
        (1, 1, "conj:and>loop>nsubj"),
    }


def test_a_tangle_of_empty_nodes_counts_against_the_prediction(caplog):
    predicted = eud("a")
    predicted.nodes[0].properties["root"] = "dep"
    for _ in range(30):
        predicted.add_node(after=1)
    for number, (source, target) in enumerate(itertools.permutations(predicted.nodes, 2)):
        predicted.add_edge(source, target, f"dep:{number}")
    score = evaluate(eud("a"), predicted)
    assert 100 < score.counts.predicted < PATH_LIMIT
    assert score.precision < 0.01
    assert "paths through empty nodes" in caplog.text


def test_sentences_split_differently_are_scored_together():
    gold = [eud("go home", (0, 1, "obl")), eud("now"), eud("yes")]
    predicted = [eud("go home now", (0, 1, "obl"), (0, 2, "advmod")), eud("yes")]
    score = evaluate(gold, predicted)
    assert score.counts == Counts(4, 4, 3)
    assert [row["text"] for row in score.by_sentence()] == ["go home now", "yes"]
    assert score.compare(evaluate(gold, gold), samples=20).difference == -0.25


def test_other_characters_are_refused():
    with pytest.raises(GraphparseError, match="tokens do not match"):
        evaluate(eud("go !"), eud("go ?"))


def test_basic_trees_get_las_and_are_refused_by_elas():
    gold, predicted = (Graph(["go", "home"], framework="ud") for _ in range(2))
    for graph, label in ((gold, "obl"), (predicted, "obj")):
        for head, token in enumerate(graph.tokens):
            token.head, token.deprel = head, label if head else "root"
    score = evaluate(gold, predicted)
    assert (score.metric, score.f1, score["unlabelled"].f1) == ("las", 0.5, 1)
    with pytest.raises(GraphparseError, match="no annotation"):
        evaluate(gold, predicted, "elas")


def cut(sequence, chance, rate):
    places = [0, *(i for i in range(1, len(sequence)) if chance.random() < rate), len(sequence)]
    return [sequence[start:end] for start, end in itertools.pairwise(places)]


def random_sentence(tokens, chance):
    words, multiwords = [], []
    for token in tokens:
        if chance.random() < 0.25:
            multiwords.append(MultiwordToken(token, len(words), len(words) + 1))
            words += chance.choices(["a", "A", "b", "ab"], k=2)
        else:
            words.append(token)
    labels = ["obl", "obl:in", "obl:on", "conj:and>obj"]
    edges = {
        (max(i - chance.randint(1, 2), 0), i, chance.choice(labels))
        for i in 2 * [*range(len(words))]
    }
    graph = eud(" ".join(words), *sorted(edges))
    graph.multiword_tokens = multiwords
    return graph


@settings(max_examples=300)
@given(st.text("ab", min_size=1, max_size=14), st.integers())
def test_counts_equal_those_of_udtools_whatever_the_segmentation(text, seed):
    reference, chance = reference_scorers(), random.Random(seed)
    gold, predicted = (
        [random_sentence(tokens, chance) for tokens in cut(cut(text, chance, 0.7), chance, 0.25)]
        for _ in range(2)
    )
    theirs = reference.udtools_counts(*map(reference.collapsed_conllu, (gold, predicted)))
    score = evaluate(gold, predicted)
    assert {part: score[part] for part in theirs} == theirs
    assert evaluate(gold, predicted, "eulas").counts == theirs["universal"]


def random_tree(tokens, chance):
    graph = Graph(framework="ud")
    source = random_sentence(tokens, chance)
    graph.text, graph.tokens = source.text, source.tokens
    graph.multiword_tokens = source.multiword_tokens
    columns = {
        "lemma": ["a", "b", None],
        "upos": ["NOUN", "VERB"],
        "xpos": ["N", None],
        "feats": ["Case=Nom|Mood=Ind", "Mood=Ind|Case=Nom|Typo=Yes", "Typo=Yes", None],
    }
    for index, token in enumerate(graph.tokens):
        token.head = index and chance.randint(1, index)
        token.deprel = chance.choice(["obl", "obl:agent", "obj"]) if index else "root"
        drawn = {name: chance.choice(values) for name, values in columns.items()}
        token.properties = {name: value for name, value in drawn.items() if value}
    return graph


@settings(max_examples=150)
@given(st.text("ab", min_size=1, max_size=14), st.integers())
def test_words_columns_and_trees_are_counted_as_by_udtools(text, seed):
    chance = random.Random(seed)
    sides = [
        [random_tree(tokens, chance) for tokens in cut(cut(text, chance, 0.7), chance, 0.25)]
        for _ in range(2)
    ]
    files = (udeval.load_conllu(io.StringIO(dumps(side, "conllu")), "", {}) for side in sides)
    theirs, ours = udeval.evaluate(*files), evaluate(*sides)
    for name in ["Tokens", "Sentences", "Words", "UPOS", "XPOS", "UFeats", "Lemmas", "UAS", "LAS"]:
        part = {"UAS": "unlabelled", "LAS": "all"}.get(name, name.lower())
        score = theirs[name]
        assert ours[part] == Counts(score.gold_total, score.system_total, score.correct), name
