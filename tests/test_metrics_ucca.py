"""UCCA's DAG F1."""

import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scoring_samples import reference_scorers, ucca

from graphparse import Graph, GraphparseError, evaluate
from graphparse.metrics import Counts

GOLD = "[H [A John] [P left] [U .]]"


def test_a_wrong_category_counts_only_when_unlabelled():
    score = evaluate(ucca(GOLD), ucca("[H [A John] [S left] [U .]]"))
    assert score["primary"] == Counts(3, 3, 2)
    assert score["primary_unlabelled"] == Counts(3, 3, 3)
    assert score.confusions() == [{"part": "primary", "gold": "P", "predicted": "S", "count": 1}]
    assert score.errors()[0]["target"] == "left"


def test_categories_follow_the_gold_and_labels_their_own_side():
    score = evaluate(ucca(GOLD), ucca("[H [A John] [S left] [U .]]"))
    assert score["category/P"] == Counts(1, 1, 0)
    assert (score["label/P"], score["label/S"]) == (Counts(1, 0, 0), Counts(0, 1, 0))
    assert score["group/scene_elements"] == Counts(2, 2, 1)
    assert score["group/linkage"] == Counts(1, 1, 1)


@pytest.mark.parametrize(
    "variant",
    [
        "[H [A John] [P left]] [U .]",
        "[H [A [C John]] [P left] [U .]]",
        "[A John] [P left] [U .]",
        "[H [A+S John] [P left] [U .]]",
    ],
)
def test_differences_of_notation_cost_nothing(variant):
    score = evaluate(ucca(GOLD), ucca(variant))
    assert (score.f1, score.errors()) == (1, [])


def test_the_headline_pools_primary_remote_and_implicit():
    gold = ucca("[H [A John] [P ate] [A]] [L and] [H [P left]]")
    gold.add_edge(gold.nodes[6], gold.nodes[2], "A", remote=True)
    score = evaluate(gold, ucca("[H [A John] [P ate]] [L and] [H [P left]]"))
    assert score["remote"] == score["implicit"] == Counts(1, 0, 0)
    assert score.counts == Counts(7, 5, 5)


def test_other_tokens_are_aligned_by_characters_or_refused():
    gold = ucca("[H [A Jo - Ann] [P left]]")
    gold.tokens[1].properties["type"] = "Word"
    assert evaluate(gold, ucca("[H [A Jo-Ann] [P left]]")).f1 == 1
    with pytest.raises(GraphparseError, match="tokens do not match"):
        evaluate(gold, ucca("[H [A Jo Ann] [P left]]"))


def test_a_deep_graph_needs_no_recursion():
    graph = ucca("[A [P go] " * 1500 + "]" * 1500)
    assert evaluate(graph, graph).f1 == 1


@given(st.integers())
def test_scoring_ends_on_graphs_with_any_categories_and_cycles(seed):
    chance = random.Random(seed)
    graph = random_graph(list("ww,w,"), chance)
    for _ in range(4):
        ends, labels = chance.choices(graph.nodes, k=2), chance.sample("AHCFPU", 2)
        graph.add_edge(*ends, *labels, remote=chance.random() < 0.5)
    assert evaluate([graph, ucca(GOLD)], [graph.copy(), ucca(GOLD)]).f1 == 1


def test_a_scene_that_is_also_a_participant_is_wrapped_once():
    graph = ucca("[A+H Jo] [P left]")
    assert evaluate(graph, graph).counts == Counts(3, 3, 3)


def random_graph(tokens, chance):
    """Any tree over the tokens, with implicit units, remotes and several categories an edge."""
    graph = Graph(tokens, framework="ucca", id="1")
    units = [graph.add_node(top=True)]

    def attach(node):
        # The ucca package may never return if H is a second category.
        labels = [
            chance.choice("AACCCFFHHPSLERG"),
            *chance.choices("ACFS", k=chance.random() < 0.2),
        ]
        graph.add_edge(chance.choice(units), node, *dict.fromkeys(labels))

    for index, token in enumerate(tokens):
        if token == ",":
            graph.add_edge(chance.choice(units), graph.add_node(tokens=[index]), "U")
            continue
        while chance.random() < 0.45:
            attach(unit := graph.add_node())
            units.append(unit)
        attach(graph.add_node(tokens=[index]))
    for _ in range(chance.randrange(3)):
        source, target = chance.choice(units), chance.choice(graph.nodes[1:])
        if source.outgoing and target.incoming[0].label != "U" and source not in target.parents():
            below = [target]
            for node in below:
                below += node.children()
            if source not in below:
                graph.add_edge(source, target, chance.choice("ACP"), remote=True)
    return graph


@settings(max_examples=300)
@given(st.lists(st.sampled_from("ww,"), min_size=1, max_size=9), st.integers())
def test_counts_equal_those_of_the_ucca_package(tokens, seed):
    reference, chance = reference_scorers(), random.Random(seed)
    gold, predicted = (random_graph(["w", *tokens], chance) for _ in range(2))
    before = pickle.dumps((gold, predicted))
    theirs = reference.ucca_counts(*map(reference.ucca_passage, (gold, predicted)), True)
    score = evaluate(gold, predicted)
    assert {part: score[part] for part in theirs} == theirs
    assert score.counts.gold == sum(theirs.get(p, Counts()).gold for p in reference.UCCA_PARTS)
    assert pickle.dumps((gold, predicted)) == before
