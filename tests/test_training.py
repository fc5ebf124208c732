"""Training, resuming, saving and loading."""

import json
import re
import shutil
from pathlib import Path

import pytest
import torch
from parser_samples import SAMPLES
from tiny_models import save_tiny_bert

import graphparse
from graphparse import GraphparseError
from graphparse.converters import native_format
from graphparse.training.experiment import Experiment, read_experiment
from graphparse.training.learner import Learner
from graphparse.training.report import report

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "experiments/sample/tiny.yaml"
CORPUS = SAMPLE.with_suffix(".conllu")
QUICK = {"epochs": 3, "score_every": 1, "hidden_size": 32, "precision": "fp32", "device": "cpu"}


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


def log_of(folder):
    return [json.loads(line) for line in (folder / "metrics.jsonl").read_text().splitlines()]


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
    loaded = graphparse.load((tmp_path / "run").rename(tmp_path / "moved"))
    assert graphparse.dumps(loaded.parse_many(graphparse.read(CORPUS)), "conllu") == expected
    assert len(graphparse.load(tmp_path / "moved", precision="bf16").parse("We left.").tokens) == 3


@pytest.mark.parametrize("fatal_step", [0, 3, 9])
def test_resuming_gives_the_same_model(run, tmp_path, settings, monkeypatch, fatal_step):
    learn = Learner.learn

    def dying(self, indices):
        if self.step == fatal_step:
            raise KeyboardInterrupt
        return learn(self, indices)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Learner, "learn", dying)
        graphparse.train(SAMPLE, tmp_path, **settings, checkpoint_minutes=0)
    graphparse.train(SAMPLE, tmp_path, resume=True, **settings)
    assert (tmp_path / "model.safetensors").read_bytes() == (run / "model.safetensors").read_bytes()
    assert [e["loss"] for e in log_of(tmp_path)] == [e["loss"] for e in log_of(run)]


def test_a_run_is_not_overwritten_or_resumed_as_another(run, settings):
    with pytest.raises(GraphparseError, match="is not empty"):
        graphparse.train(SAMPLE, run, **settings)
    with pytest.raises(GraphparseError, match="its seed is 1, not 2"):
        graphparse.train(SAMPLE, run, resume=True, **settings, seed=2)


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
    gold.tokens[0].properties |= {
        "upos": "SYM",
        "lemma": "secret",
        "misc": "Gloss=x|SpacesAfter=\\t",
    }
    plain = graphparse.load(run).parse(gold).tokens[0].properties
    assert plain.pop("upos") != "SYM"
    assert plain == {"misc": "SpacesAfter=\\t"}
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


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ("epoch: 3", r"x\.yaml:3: unknown key 'epoch'; did you mean 'epochs'\?"),
        ("Seed: 3", "did you mean 'seed'"),
        ("epochs: 0", r"x\.yaml:3: epochs: .*greater than or equal to 1"),
        ("epochs: yes", "expected a number"),
        ("framework: dm", r"x\.yaml:3: 'framework' is already set on line 1"),
        ("\tseed: 1", r"x\.yaml:3: not valid YAML"),
        ("seed: !!python/object/apply:os.getpid []", r"x\.yaml:3: not valid YAML"),
        ("dev: nowhere.conllu", "no corpus at"),
    ],
)
def test_a_mistake_in_the_yaml_is_placed(tmp_path, extra, message):
    (tmp_path / "x.yaml").write_text(f"framework: eud\ntrain: {CORPUS}\n{extra}\n")
    with pytest.raises(GraphparseError, match=message):
        read_experiment(tmp_path / "x.yaml", {})


def test_a_yaml_as_windows_saves_it(tmp_path):
    text = (
        f"\ufeffframework: eud\r\n\r\ntrain: {CORPUS}\r\nlearning_rate: 1e-3\r\nprecision: BF16\r\n"
    )
    (tmp_path / "x.yaml").write_bytes(text.encode())
    experiment = read_experiment(tmp_path / "x.yaml", {"system.gazetteer": "train"})
    assert (experiment.learning_rate, experiment.precision) == (0.001, "bf16")
    assert experiment.tasks[0].system == {"gazetteer": "train"}


def test_every_key_is_documented():
    rows = re.findall(
        r"^\| (`.*?) \|", (ROOT / "docs/training.md").read_text("utf-8"), re.MULTILINE
    )
    assert set(re.findall(r"\w+", " ".join(rows))) >= set(Experiment.model_fields)
