"""`graphparse train`, `parse`, `oracle` and `report`, run as a user runs them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from tiny_models import save_tiny_bert

import graphparse

SAMPLE = Path(__file__).parent.parent / "experiments/sample/tiny.yaml"
CORPUS = SAMPLE.with_suffix(".conllu")
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "HF_HUB_OFFLINE": "1"}


def cli(*arguments, stdin=""):
    return subprocess.run(
        [sys.executable, "-m", "graphparse", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | ASCII_LOCALE,
    )


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cli")
    bert = save_tiny_bert(folder / "bert")
    result = cli("train", SAMPLE, f"encoder={bert}", "epochs=2", "-o", folder / "run")
    assert result.returncode == 0, result.stderr
    return folder / "run"


def test_lines_give_a_graph_each_in_utf8_whatever_the_locale(model):
    result = cli(
        "parse", "-", "--from", "lines", "-f", "eud", "-m", model, stdin="Ça va. Oui.\n\nСон\n"
    )
    assert [g.text for g in graphparse.loads(result.stdout, "conllu")] == ["Ça va. Oui.", "", "Сон"]


def test_text_is_split_into_sentences(model):
    result = cli("parse", "--text", "Zoë left. We stayed.", "-m", model, "--to", "mrp")
    assert [g.text for g in graphparse.loads(result.stdout, "mrp")] == ["Zoë left.", "We stayed."]


def test_an_empty_file_gives_an_empty_result(model, tmp_path):
    (tmp_path / "in.conllu").touch()
    assert (
        cli("parse", tmp_path / "in.conllu", "-m", model, "-o", tmp_path / "out.conllu").returncode
        == 0
    )
    assert (tmp_path / "out.conllu").read_bytes() == b""


def test_a_broken_file_gives_one_line_and_no_output(model, tmp_path):
    lines = CORPUS.read_text().splitlines()
    (tmp_path / "in.conllu").write_text("\n".join([*lines, "1\tbroken"]))
    result = cli("parse", tmp_path / "in.conllu", "-m", model, "--batch-size", 2)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert f"in.conllu:{len(lines) + 1}: expected 10 tab-separated columns" in line


def test_report_tabulates_a_run(model):
    assert f"| {model} | dev | elas all | 1 |" in cli("report", model).stdout


def test_oracle_shows_steps_and_writes_what_they_build(tmp_path):
    result = cli("oracle", CORPUS, "-f", "eud", "--show", "-o", tmp_path / "out.conllu")
    rows = [[cell.strip() for cell in line.split("|")] for line in result.stdout.splitlines()]
    assert ["ROOT The cat", "sleeps on the sofa .", "LEFT-EDGE det"] in rows
    assert "rebuilt 16 of 16" in result.stderr
    assert graphparse.evaluate(CORPUS, tmp_path / "out.conllu").f1 == 1


def test_an_ensemble_writes_a_ranked_list_with_confidences(model):
    options = "-m", model, "-m", model, "--nbest", 2, "--confidence", "--to", "mrp"
    graphs = graphparse.loads(cli("parse", "--text", "The cat sleeps.", *options).stdout, "mrp")
    assert [graph.id for graph in graphs] == ["1.1", "1.2"]
    assert graphs[0] != graphs[1]
    assert all(0 < edge.confidence <= 1 for graph in graphs for edge in graph.edges)


def test_several_frameworks_are_written_as_mrp(model):
    result = cli("parse", "--text", "We left. Go.", "-m", model, "-f", "EUD", "-f", "ud")
    found = [(graph.id, graph.framework) for graph in graphparse.loads(result.stdout, "mrp")]
    assert found == [("1", "eud"), ("1", "ud"), ("2", "eud"), ("2", "ud")]


def test_the_built_in_model_asks_which_framework():
    result = cli("parse", "--text", "We left.")
    assert result.stderr == "graphparse: name a framework; this model has eud, ucca, dm, eds, amr\n"
