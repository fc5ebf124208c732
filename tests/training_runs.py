"""What the tests of training share."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
import tiny_models  # noqa: F401  It registers the hashed encoder.
import yaml
from parser_samples import SAMPLES

import graphparse
from graphparse.converters import native_format
from graphparse.training.learner import Learner

SAMPLE = Path(__file__).parent.parent / "experiments/sample/tiny.yaml"
CORPUS = SAMPLE.with_suffix(".conllu")
QUICK = {"epochs": 3, "score_every": 1, "hidden_size": 32, "precision": "fp32", "device": "cpu"}
BY_HEART = {"epochs": 40, "score_every": 40, "learning_rate": 0.01, "dropout": 0}
_FIRST_KEYS = """framework train dev test format encoding limit split_passages tokenizer inputs
    system metric encoder freeze_embeddings hidden_size lookahead dropout word_dropout epochs
    batch_size learning_rate encoder_learning_rate warmup weight_decay clip seed precision device
    threads checkpoint_minutes score_every"""


def task(folder, framework, graphs=None, **keys):
    """A task that is trained and scored on `graphs`, by default the framework's sample."""
    path, format = folder / f"{keys.get('name', framework)}.gold", native_format(framework)
    graphparse.write(graphs or SAMPLES[framework](), path, format)
    return {"framework": framework, "train": str(path), "dev": str(path), "format": format} | keys


def experiment(path, *tasks, **keys):
    """Write a YAML for a quick run."""
    path.write_text(yaml.safe_dump(QUICK | {"encoder": "hashed", "tasks": list(tasks)} | keys))
    return path


def log_of(folder):
    return [json.loads(line) for line in (folder / "metrics.jsonl").read_text().splitlines()]


def record(folder, name):
    return json.loads((folder / f"{name}.json").read_bytes())


def mentions(folder, path):
    """The files of the model in `folder` that hold `path`."""
    files = [*folder.glob("model.*"), *folder.glob("encoder/*"), *folder.glob("tokenizer/*/*")]
    return [file for file in files if str(path).encode() in file.read_bytes()]


@contextmanager
def stopped_at(step):
    """Training inside this is interrupted before that step."""
    learn = Learner.learn

    def dying(self, lessons):
        if self.step == step:
            raise KeyboardInterrupt
        return learn(self, lessons)

    with patch.object(Learner, "learn", dying), pytest.raises(KeyboardInterrupt):
        yield


def as_first_release(run, folder):
    """A copy of an eud run, laid out as model format 1 was."""
    shutil.copytree(run, folder, ignore=shutil.ignore_patterns("tokenizer", "pieces.json"))
    shutil.copytree(run / "tokenizer/eud", folder / "tokenizer")
    model = {key: record(run, "model")[key] for key in ("encoder", "frameworks")}
    (folder / "model.json").write_text(json.dumps(model | {"format_version": 1}))
    config = yaml.safe_load((run / "config.yaml").read_bytes())
    (folder / "config.yaml").write_text(yaml.safe_dump({k: config[k] for k in _FIRST_KEYS.split()}))
    return folder
