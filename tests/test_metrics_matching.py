"""The node matcher, and Smatch and the MRP metric on top of it."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scoring_samples import amr, bilexical, reference_scorers, ucca

from graphparse import Graph, GraphparseError, evaluate
from graphparse.metrics import Counts, Item, matching

NODES = st.integers(0, 4)
ITEMS = st.lists(
    st.builds(Item, st.just("part"), st.none() | NODES | NODES, NODES, st.sampled_from("ab")),
    unique=True,
    max_size=14,
)


def shared(gold, predicted, place):
    moved = {
        Item(i.part, i.source if i.source is None else place[i.source], place[i.target], i.label)
        for i in predicted
    }
    return len(moved.intersection(gold))


@pytest.mark.parametrize(
    ("steps", "program_size"), [(300, 10_000), (0, 10_000), (300, -1), (1, -1)]
)
@given(gold=ITEMS, predicted=ITEMS)
def test_the_optimum_is_found_or_bounded(steps, program_size, gold, predicted):
    best = max(shared(gold, predicted, order) for order in itertools.permutations(range(5)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(matching, "RELAXATION_STEPS", steps)
        patch.setattr(matching, "PROGRAM_SIZE", program_size)
        nodes, correct, slack = matching.match(gold, predicted)
    assert correct <= best <= correct + slack
    assert not slack or program_size < 0
    if nodes is None:
        assert correct == len(gold) == len(predicted)
        return
    assert len(set(nodes.values())) == len(nodes)
    assert shared(gold, predicted, [nodes.get(n, -1) for n in range(5)]) == correct


def random_amr(size, chance):
    graph = Graph(framework="amr")
    nodes = [graph.add_node(chance.choice(["go-01", "cat", "and"]), top=not i) for i in range(size)]
    roles = ["ARG0", "ARG1", "mod", "domain"]
    for index in [*range(1, size), *range(2, size, 4)]:
        graph.add_edge(chance.choice(nodes[:index]), nodes[index], chance.choice(roles))
    for node in nodes[::3]:
        graph.add_edge(node, graph.add_node("-", properties={"constant": "symbol"}), "polarity")
    return graph


@settings(max_examples=20)
@given(st.integers(2, 12), st.integers())
def test_smatch_equals_the_exact_solver_and_is_never_below_hill_climbing(size, seed):
    reference, chance = reference_scorers(), random.Random(seed)
    graphs = random_amr(size, chance), random_amr(size + 1, chance)
    triples, counts = list(map(reference.amr_triples, graphs)), evaluate(*graphs).counts
    assert counts == reference.smatchpp_counts(*triples)
    assert counts.f1 >= reference.smatch_counts(*triples).f1


@given(st.integers(1, 60), st.integers())
def test_a_graph_scores_one_against_itself_in_any_order(size, seed):
    graph = random_amr(size, random.Random(seed))
    shuffled = graph.copy()
    random.Random(seed).shuffle(shuffled.nodes)
    assert evaluate(graph, shuffled).f1 == 1


@pytest.mark.parametrize("metric", ["smatch", "mrp"])
def test_a_large_graph_with_one_label_scores_one_against_itself(metric):
    chance, graph = random.Random(0), Graph(framework="amr")
    nodes = [graph.add_node("and", top=not index) for index in range(250)]
    for index in range(1, len(nodes)):
        graph.add_edge(chance.choice(nodes[:index]), nodes[index], "op1")
    shuffled = graph.copy()
    chance.shuffle(shuffled.nodes)
    score = evaluate(graph, shuffled, metric)
    assert (score.f1, score.limited, score.errors()) == (1, 0, [])


def test_smatch_counts_a_property_as_the_constant_that_it_is_written_as():
    graph = amr("(a / go-01)")
    graph.nodes[0].properties["polarity"] = "-"
    assert evaluate(graph, amr("(a / go-01 :polarity -)")).counts == Counts(3, 3, 3)


def test_a_pair_at_the_limit_reports_its_bound(monkeypatch):
    graphs = [random_amr(25, random.Random(seed)) for seed in (1, 2)]
    exact = evaluate(*graphs)
    monkeypatch.setattr(matching, "RELAXATION_STEPS", 1)
    monkeypatch.setattr(matching, "PROGRAM_SIZE", 0)
    rough = evaluate(*graphs)
    assert (exact.limited, exact.f1_bound, rough.limited) == (0, exact.f1, 1)
    assert rough.f1 <= exact.f1 <= rough.f1_bound
    assert "at most" in str(rough)


def test_graphs_past_the_size_limit_are_refused():
    with pytest.raises(GraphparseError, match="too large"):
        evaluate(*(random_amr(3300, random.Random(seed)) for seed in (1, 2)))


@pytest.mark.parametrize(
    ("gold", "predicted", "counts"),
    [
        ("(a / cat :mod (b / big))", "(x / CAT :domain-of (y / big))", Counts(4, 4, 4)),
        ("(a / go-01 :ARG0 (b / cat))", "(b / cat :ARG0-of (a / go-01))", Counts(4, 4, 3)),
        ("(c / chapter :mod 1)", '(c / chapter :mod "1")', Counts(3, 3, 3)),
        ("(c / chapter :mod 1)", "(c / chapter :mod 2)", Counts(3, 3, 2)),
        ("(a / go :polarity -)", "(a / go :polarity - :polarity -)", Counts(3, 3, 3)),
    ],
)
def test_smatch_conventions(gold, predicted, counts):
    assert evaluate(amr(gold), amr(predicted)).counts == counts


def test_smatch_breakdown_and_errors():
    gold = amr(
        '(w / want-01 :polarity - :ARG0 (p / person :wiki "Jo" :name (n / name :op1 "Jo"))'
        " :ARG1 (g / go-02 :ARG0 p))"
    )
    predicted = amr(
        '(w / want-01 :ARG0 (p / person :wiki - :name (n / name :op1 "Jo"))'
        " :ARG2 (g / go-01 :polarity - :ARG0 p))"
    )
    score = evaluate(gold, predicted)
    expected = {
        "all": Counts(12, 12, 8),
        "unlabelled": Counts(12, 12, 9),
        "no_senses": Counts(12, 12, 9),
        "concepts": Counts(4, 4, 3),
        "named_entities": Counts(1, 1, 1),
        "wiki": Counts(1, 1, 0),
        "negation": Counts(1, 1, 0),
        "reentrancies": Counts(5, 5, 4),
        "srl": Counts(6, 6, 4),
    }
    assert {part: score[part] for part in expected} == expected
    confused = {(row["gold"], row["predicted"]) for row in score.confusions()}
    assert confused == {("go-02", "go-01"), ("arg1", "arg2"), ("wiki=jo", "wiki=-")}


def test_mrp_is_the_default_for_any_other_framework():
    gold = bilexical("a b c", (0, 1, "x"), (0, 2, "y"), framework="mine")
    predicted = bilexical("a b c", (0, 1, "X"), (1, 2, "y"), framework="mine")
    score = evaluate(gold, predicted)
    assert (score.metric, score["anchors"], score["edges"]) == (
        "mrp",
        Counts(3, 3, 3),
        Counts(2, 2, 1),
    )


def test_mrp_scores_each_category_and_the_remote_attribute():
    gold, predicted = ucca("[A+S a] [P b]"), ucca("[A a] [P b]")
    gold.edges[1].attributes["remote"] = True
    score = evaluate(gold, predicted, "mrp")
    assert (score["edges"], score["attributes"]) == (Counts(3, 2, 2), Counts(1, 0, 0))


def test_mrp_takes_constants_as_properties():
    graph = amr("(a / go-01 :polarity - :ARG0 (b / cat))")
    score = evaluate(graph, graph, "mrp")
    assert [score[part].gold for part in ("labels", "properties", "edges")] == [2, 1, 1]
