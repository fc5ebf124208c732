"""Training, resuming, saving and loading."""

import json
import shutil
from pathlib import Path

import pytest
import torch
from parser_samples import SAMPLES
from tiny_models import save_tiny_bert
from training_runs import CORPUS, QUICK, SAMPLE, as_first_release, log_of, mentions, stopped_at

import graphparse
from graphparse import GraphparseError
from graphparse.converters import native_format
from graphparse.training.experiment import read_experiment
from graphparse.training.report import report


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    bert = save_tiny_bert(tmp_path_factory.mktemp("bert"), positions=64)
    return QUICK | {
        "encoder": str(bert),
        "word_dropout": 0.1,
        "lookahead": True,
        "test": str(CORPUS),
    }


@pytest.fixture(scope="module")
def run(tmp_path_factory, settings):
    folder = tmp_path_factory.mktemp("run")
    graphparse.train(SAMPLE, folder, **settings)
    return folder


def test_a_run_keeps_its_record_and_its_best_epoch(run):
    scores = json.loads((run / "scores.json").read_text())
    assert scores["dev"]["f1"] == max(epoch["dev"]["f1"] for epoch in log_of(run))
    assert scores["test"]["f1"] == graphparse.evaluate(CORPUS, run / "predictions/test.conllu").f1
    assert read_experiment(run / "config.yaml", {}).epochs == 3
    assert json.loads((run / "versions.json").read_text())["torch"] == torch.__version__


def test_a_model_folder_stands_alone(tmp_path, settings):
    bert = shutil.copytree(settings["encoder"], tmp_path / "bert")
    trained = graphparse.train(SAMPLE, tmp_path / "run", **settings | {"encoder": str(bert)})
    expected = graphparse.dumps(trained.parse_many(graphparse.read(CORPUS)), "conllu")
    shutil.rmtree(bert)
    assert not mentions(tmp_path / "run", tmp_path)
    loaded = graphparse.load((tmp_path / "run").rename(tmp_path / "moved"))
    assert graphparse.dumps(loaded.parse_many(graphparse.read(CORPUS)), "conllu") == expected
    assert len(graphparse.load(tmp_path / "moved", precision="bf16").parse("We left.").tokens) == 3


@pytest.mark.parametrize("fatal_step", [0, 3, 9])
def test_resuming_gives_the_same_model(run, tmp_path, settings, fatal_step):
    with stopped_at(fatal_step):
        graphparse.train(SAMPLE, tmp_path, **settings, checkpoint_minutes=0)
    graphparse.train(SAMPLE, tmp_path, resume=True, **settings)
    assert (tmp_path / "model.safetensors").read_bytes() == (run / "model.safetensors").read_bytes()
    assert [e["loss"] for e in log_of(tmp_path)] == [e["loss"] for e in log_of(run)]


def test_a_run_is_not_overwritten_or_resumed_as_another(run, settings):
    with pytest.raises(GraphparseError, match="is not empty"):
        graphparse.train(SAMPLE, run, **settings)
    with pytest.raises(GraphparseError, match="its seed is 1, not 2"):
        graphparse.train(SAMPLE, run, resume=True, **settings, seed=2)


def test_a_run_is_not_resumed_on_a_changed_corpus(tmp_path):
    corpus = Path(shutil.copy(CORPUS, tmp_path))
    settings = QUICK | {"train": corpus, "encoder": "hashed", "checkpoint_minutes": 0}
    with stopped_at(1):
        graphparse.train(SAMPLE, tmp_path / "run", **settings)
    graphparse.write(list(graphparse.read(CORPUS))[1:], corpus)
    with pytest.raises(GraphparseError, match="have changed since it began"):
        graphparse.train(SAMPLE, tmp_path / "run", resume=True, **settings)


def test_a_run_of_the_first_release_still_serves(run, tmp_path, settings):
    old = as_first_release(run, tmp_path / "old")
    assert read_experiment(old / "config.yaml", {}) == read_experiment(run / "config.yaml", {})
    assert {row["runs"] for row in report([old, run])} == {2}
    before = (old / "model.safetensors").stat()
    assert graphparse.train(SAMPLE, old, resume=True, **settings).frameworks == ["eud"]
    assert (old / "model.safetensors").stat().st_mtime_ns == before.st_mtime_ns


def test_report_pools_seeds_only(run, tmp_path, settings):
    graphparse.train(SAMPLE, tmp_path / "seed", **settings, seed=2)
    graphparse.train(SAMPLE, tmp_path / "other", **settings, dropout=0)
    a, b = (
        json.loads((f / "scores.json").read_text())["dev"]["f1"] for f in (run, tmp_path / "seed")
    )
    rows = report([run, tmp_path / "seed", tmp_path / "other"])
    pooled, alone = (row for row in rows if (row["split"], row["score"]) == ("dev", "elas all"))
    assert a != b
    assert (pooled["runs"], alone["runs"], alone["deviation"]) == (2, 1, None)
    assert (pooled["mean"], pooled["deviation"]) == pytest.approx(
        ((a + b) / 2, abs(a - b) / 2**0.5)
    )


@pytest.mark.parametrize("framework", SAMPLES)
@pytest.mark.parametrize("through_mrp", [False, True])
def test_every_framework_learns_its_sample(framework, through_mrp, tmp_path):
    format = "mrp" if through_mrp else native_format(framework)
    graphparse.write(SAMPLES[framework](), path := tmp_path / "gold", format)
    overrides = {"framework": framework, "train": path, "dev": path, "format": format}
    overrides |= {"encoder": "hashed", "batch_size": 800, "learning_rate": 0.01, "dropout": 0}
    overrides |= {"epochs": 60, "score_every": 60}
    graphparse.train(SAMPLE, tmp_path / "run", **QUICK | overrides)
    assert json.loads((tmp_path / "run/scores.json").read_text())["dev"]["f1"] == 1


def test_passages_are_cut_into_sentences(tmp_path):
    sentences = SAMPLES["ucca"]()
    for number, sentence in enumerate(sentences):
        sentence.id = f"7{number:03}"
    [passage] = graphparse.ucca.join(sentences)
    graphparse.write(passage, path := tmp_path / "passage.xml")
    overrides = {"framework": "ucca", "train": path, "dev": None, "encoder": "hashed"}
    graphparse.train(SAMPLE, tmp_path / "run", **QUICK | overrides)
    assert json.loads((tmp_path / "run/data.json").read_text())["sentences"] == 2


def test_only_declared_columns_are_read(run, tmp_path, settings):
    gold = next(graphparse.read(CORPUS))
    planted = {"upos": "SYM", "lemma": "secret", "xpos": "secret", "feats": "Secret=Yes"}
    gold.tokens[0].properties |= planted | {"misc": "Gloss=x|SpacesAfter=\\t"}
    plain = graphparse.load(run).parse(gold).tokens[0].properties
    assert not plain.items() & planted.items()
    assert plain["misc"] == "SpacesAfter=\\t"
    parser = graphparse.train(SAMPLE, tmp_path, **settings, inputs=["upos"])
    assert parser.parse(gold).tokens[0].properties["upos"] == "SYM"
    with pytest.raises(GraphparseError, match="reads 'upos'"):
        parser.parse("No tags here")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("model.json", '{"format_version": 99}', "needs a newer graphparse"),
        ("model.json", "{", "Invalid JSON"),
        ("model.safetensors", "", "damaged or incomplete"),
    ],
)
def test_a_damaged_model_is_named(run, tmp_path, name, content, message):
    copy = shutil.copytree(run, tmp_path / "copy")
    (copy / name).write_text(content)
    with pytest.raises(GraphparseError, match=message):
        graphparse.load(copy)
