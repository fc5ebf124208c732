"""What all metrics share: pairing sentences, error analysis, and the command."""

import csv
import io
import json
import pickle

import pytest
from format_samples import sample
from scoring_samples import amr, bilexical, ucca
from typer.testing import CliRunner

import graphparse
from graphparse import GraphparseError, evaluate
from graphparse.cli import build_app
from graphparse.metrics import Comparison, Counts, Item, metrics


def corpus(ids="abc", labels="xyz", texts=("one a", "two b", "three c"), framework="dm"):
    return [
        bilexical(text, (0, 1, label), id=id, framework=framework)
        for id, label, text in zip(ids, labels, texts, strict=False)
    ]


NO_IDS = [None] * 3


@pytest.mark.parametrize("framework", ["dm", "eud", "eds", "mine"])
def test_reordered_sentences_pair_by_id_and_missing_ones_count(framework, caplog):
    gold = corpus(framework=framework)
    assert evaluate(gold, iter(gold[::-1])).f1 == 1
    score = evaluate(gold, gold[1:])
    assert (score.precision, score.recall) == (1, pytest.approx(2 / 3))
    assert "1 of 3 gold sentences have no prediction" in caplog.text
    assert evaluate(gold, []).f1 == 0


@pytest.mark.parametrize(
    "gold", [ucca("[H [A Jo] [P left] [U .]]", "1"), amr("# ::id 1\n(a / go)")]
)
def test_an_empty_prediction_scores_nothing(gold):
    assert evaluate(gold, []).counts.predicted == 0


@pytest.mark.parametrize(
    ("framework", "metric"),
    [
        *(("eud", metric) for metric in ("las", "elas", "eulas")),
        *{"ucca": "ucca", "dm": "sdp", "eds": "edm", "amr": "smatch"}.items(),
        *((framework, "mrp") for framework in ("ucca", "eud", "dm", "eds", "amr")),
    ],
)
def test_a_missing_sentence_earns_nothing_in_any_part(framework, metric):
    gold = sample(framework)
    gold.id = "1"
    score = evaluate(gold, [], metric)
    assert score.counts.gold
    assert not any(part.correct for part in (score.parts | score.breakdown).values())


@pytest.mark.parametrize(("framework", "metric"), [("amr", "edm"), ("amr", "ucca"), ("dm", "ucca")])
def test_a_metric_that_would_mean_nothing_is_refused(framework, metric):
    with pytest.raises(GraphparseError, match=f"cannot score {framework}"):
        evaluate(sample(framework), sample(framework), metric)


@pytest.mark.parametrize("rows", ["errors", "confusions"])
def test_a_table_without_rows_has_the_usual_header(tmp_path, rows):
    gold, other = str(tmp_path / "gold.sdp"), str(tmp_path / "other.sdp")
    graphparse.write(corpus(), gold)
    graphparse.write(corpus(labels="xxx"), other)
    empty, full = (
        CliRunner().invoke(build_app(), ["evaluate", gold, path, "--rows", rows]).stdout
        for path in (gold, other)
    )
    assert empty.splitlines() == full.splitlines()[:1]


def test_other_tokens_are_aligned_where_marks_are_spelt_differently():
    gold = bilexical("it ’s – all over", (3, 4, "x"), tops=(4,))
    assert evaluate(gold, bilexical("it's -- all over", (2, 3, "x"), tops=(3,))).f1 == 1


@pytest.mark.parametrize("ids", [NO_IDS, "123", "bcd", "cab", "aaa"])
def test_other_ids_pair_by_order_when_the_texts_agree(ids):
    assert evaluate(corpus(), corpus(ids)).f1 == 1


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        (corpus(NO_IDS)[:2], "3 sentences and the prediction has 2"),
        (corpus(NO_IDS)[::-1], "number 1 is 'one a' in the gold but 'three c'"),
        ([*corpus(), bilexical("four", id="d")], "sentence d is not in the gold"),
        (corpus() + corpus()[:1], "prediction has 4"),
        (corpus(texts=["one a", "other b"]), "sentence b is 'two b'"),
        (corpus(framework="eud"), "gold is dm but the prediction is eud"),
    ],
)
def test_mismatched_sentences_are_refused(predicted, message):
    with pytest.raises(GraphparseError, match=message):
        evaluate(corpus(), predicted)


@pytest.mark.parametrize("ids", ["012", "211"])
def test_conflicting_ids_are_refused_when_no_text_can_settle_it(ids):
    gold, predicted = ([amr(f"# ::id {id}\n(a / go)") for id in side] for side in ("123", ids))
    with pytest.raises(GraphparseError, match="predicted sentence"):
        evaluate(gold, predicted)


def test_mixed_frameworks_pair_by_id_and_framework():
    gold = corpus() + corpus(labels="uvw", framework="eds")
    score = evaluate(gold, gold[::-1])
    assert (score.metric, score.f1) == ("mrp", 1)


def test_rows():
    gold = [*corpus(), bilexical("a b c d", (0, 1, "x"), id="d")]
    score = evaluate(gold, [*corpus(labels="xxx"), bilexical("a b c d", (0, 2, "x"), id="d")])
    assert [row["correct"] for row in score.by_sentence("edges")] == [1, 0, 0, 0]
    bands = [(row["longest"], row["sentences"], row["gold"]) for row in score.by_length(width=2)]
    assert bands == [(2, 3, 6), (4, 1, 2)]
    assert [list(row.values()) for row in score.errors()[1:]] == [
        [3, "c", "label", "edges", "1:three", "2:c", "z", "x"],
        [4, "d", "missing", "edges", "1:a", "2:b", "x", None],
        [4, "d", "extra", "edges", "1:a", "3:c", None, "x"],
    ]
    assert score["label/x"] == Counts(2, 4, 1)
    with pytest.raises(GraphparseError, match="did you mean 'edges'"):
        score["edge"]


@pytest.mark.parametrize("metric", ["ucca", "mrp", "edm", "smatch"])
def test_a_score_pickles_and_outlives_edits_to_the_graphs(metric):
    gold, predicted = ucca("[H [A Jo] [P left]]"), ucca("[H [A Jo] [S left]]")
    score, expected = (evaluate(gold, predicted, metric) for _ in range(2))
    expected = expected.to_dict(breakdown=True), expected.errors()
    predicted.edges[-1].label = "P"
    score = pickle.loads(pickle.dumps(score))
    assert (score.to_dict(breakdown=True), score.errors()) == expected


def system(wrong, size=100):
    labels = ["y"] * wrong + ["x"] * (size - wrong)
    return [bilexical("a b", (0, 1, label), tops=()) for label in labels]


def test_the_interval_is_that_of_a_proportion():
    low, high = evaluate(system(0), system(50)).interval(samples=2000)
    assert (low, high) == pytest.approx((0.40, 0.60), abs=0.015)


def test_the_paired_test_gives_the_sign_test_on_single_items():
    first, second = (evaluate(system(0), system(wrong)) for wrong in (50, 54))
    result = first.compare(second, samples=4000)
    assert result.difference == pytest.approx(0.04)
    assert result.p_value == pytest.approx(2 / 2**4, abs=0.02)
    assert result.interval == pytest.approx((0.01, 0.08), abs=0.011)
    assert first.compare(first, samples=10) == (0, (0, 0), 1)
    with pytest.raises(GraphparseError, match="same gold"):
        first.compare(evaluate(corpus(), corpus()))


def test_a_registered_metric_gets_the_whole_analysis():
    @metrics.register("edge-labels")
    class EdgeLabels(Comparison):
        def items(self, gold, predicted):
            return tuple(
                [Item("labels", None, "anywhere", edge.label) for edge in graph.edges]
                for graph in (gold, predicted)
            )

    score = evaluate(corpus(), corpus(labels="xyy"), "edge-labels")
    assert score.counts == Counts(3, 3, 2)
    assert score.confusions() == [{"part": "labels", "gold": "z", "predicted": "y", "count": 1}]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, labels in (("gold", "xyz"), ("a", "xyy"), ("b", "xxx")):
        graphparse.write(corpus(labels=labels, framework="eud"), f"{name}.conllu")

    def run(*arguments):
        arguments = ["evaluate", "gold.conllu", "a.conllu", *arguments]
        return CliRunner().invoke(build_app(), arguments, catch_exceptions=False).stdout

    return run


def test_the_command_prints_a_table_or_json(run):
    assert run().splitlines()[1].split() == ["all", "83.33", "83.33", "83.33", "6", "6", "5"]
    result = json.loads(run("--json", "--metric", "eulas", "--breakdown", "--interval"))
    assert (result["metric"], result["f1"]) == ("eulas", pytest.approx(5 / 6))
    assert result["parts"]["label/z"]["recall"] == 0
    assert result["interval"][0] < result["f1"] < result["interval"][1]


def test_the_command_compares_two_systems(run):
    result = json.loads(run("b.conllu", "--json"))
    assert result["comparison"]["difference"] == pytest.approx(result["f1"] - result["other"]["f1"])
    assert "difference in F1 +16.67" in run("b.conllu")


def test_the_command_prints_rows(run):
    [row] = csv.DictReader(io.StringIO(run("--rows", "errors")))
    assert (row["id"], row["gold"], row["predicted"]) == ("c", "z", "y")
    assert len(json.loads(run("--rows", "sentences", "--json"))) == 3
