"""The folder that keeps a training run's settings, log and results."""

import json
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml

from graphparse.atomic import remove_drafts, write_text
from graphparse.errors import GraphparseError
from graphparse.training.experiment import read_experiment
from graphparse.training.schema import Experiment

_PACKAGES = ("graphparse", "torch", "transformers", "tokenizers", "accelerate", "numpy", "numba")


class Run:
    """The files of one run. The best model's own files lie beside them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config = folder / "config.yaml"
        self.versions = folder / "versions.json"
        self.data = folder / "data.json"
        self.log = folder / "metrics.jsonl"
        self.scores = folder / "scores.json"
        self.predictions = folder / "predictions"
        self.checkpoint = folder / "checkpoint.pt"

    def check_usable(self, experiment: Experiment, resume: bool) -> None:
        """Refuse to write over anything, or to continue another experiment."""
        if resume and self.config.is_file():
            # Read as overrides, so that a relative path counts from here, as it did then.
            old = read_experiment(self.config, self.settings()).identity()
            new = experiment.identity()
            changed = [key for key in new if old.get(key) != new[key]]
            if changed:
                key = changed[0]
                raise GraphparseError(
                    f"cannot resume {self.folder}: its {key} is {old.get(key)}, not {new[key]}"
                )
        elif self.folder.exists() and any(self.folder.iterdir()):
            advice = "continue it with --resume, or " if self.config.is_file() else ""
            raise GraphparseError(f"{self.folder} is not empty; {advice}choose another folder")

    def begin(self, experiment: Experiment, data: dict[str, Any]) -> None:
        """Record what the run is, and what it runs on."""
        remove_drafts(self.folder)
        settings = experiment.settings()
        write_text(self.config, yaml.safe_dump(settings, sort_keys=False, allow_unicode=True))
        packages = {name: version(name) for name in _PACKAGES}
        write_json(self.versions, {"python": platform.python_version(), **packages})
        write_json(self.data, data)

    def settings(self) -> dict[str, Any]:
        """The experiment's keys, as the run recorded them."""
        settings: dict[str, Any] = yaml.safe_load(self.config.read_bytes())
        return settings

    def write_log(self, epochs: list[dict[str, Any]]) -> None:
        """Write a line for each finished epoch."""
        write_text(self.log, "".join(json.dumps(epoch) + "\n" for epoch in epochs))


def write_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, indent=2) + "\n")
