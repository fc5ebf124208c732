"""Carrying a trained network over into one with more labels, words and feature values."""

import copy
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.network import Scorer
from graphparse.network.lexicon import LexicalClassifier
from graphparse.parsing.folders import locate_model
from graphparse.parsing.model import Model
from graphparse.training.run import Run
from graphparse.training.schema import Experiment, Task
from graphparse.transition_systems import Replay, System
from graphparse.transition_systems.derivations import derive_prepared
from graphparse.transition_systems.machine import Machine
from graphparse.transition_systems.system import BUILT_IN

_HANDICAP = 4.0
"""A new label starts this far below the mean of the old ones, so it wins only by learning."""


def load_start(experiment: Experiment) -> Model | None:
    """The model to start from, once it is clear that the experiment asks for no other encoder."""
    if not (name := experiment.start_from):
        return None
    run = Run(locate_model(name))
    if "encoder" in experiment.model_fields_set and not (
        run.config.is_file() and run.settings().get("encoder") == experiment.encoder
    ):
        raise GraphparseError(
            f"{name} brings its own encoder, so {experiment.encoder} would not be used; "
            "remove encoder, or pass encoder=null"
        )
    return Model.load(run.folder)


def inherit_settings(task: Task, known: dict[str, Scorer]) -> Task:
    """`task` with the shape and the system settings of its framework's `known` network."""
    if not (old := known.get(task.framework)):
        return task
    shape: dict[str, Any] = {
        "hidden_size": old.size,
        "lookahead": old.inventory.lookahead,
        "inputs": sorted(old.inventory.inputs),
    }
    for key in (key for key in shape if key in task.model_fields_set):
        wanted = sorted(task.inputs) if key == "inputs" else getattr(task, key)
        if wanted != shape[key]:
            raise GraphparseError(
                f"the {task.framework} network of start_from has {key} {shape[key]}, not {wanted}; "
                f"remove {key}, or pass {key}=null"
            )
    shape["inputs"] = list(old.inventory.inputs)
    system = portable_settings(old.machine.system) | task.system
    return task.model_copy(update=shape | {"system": system})


def portable_settings(system: System) -> dict[str, Any]:
    """The settings without this machine's files, whose content `prepare` has put in `memory`."""
    if system.framework not in BUILT_IN:
        return system.settings  # A plug-in may open its files at any time.

    def is_file(item: Any) -> bool:
        return isinstance(item, str | Path) and Path(item).is_absolute()

    return dict(system.options) | {
        name: [item for item in value if not is_file(item)] if isinstance(value, list) else value
        for name, value in system.settings.items()
        if not is_file(value)
    }


def derive_after(
    old: Machine, system: System, graphs: Sequence[Graph]
) -> tuple[Machine, Iterator[Replay]]:
    """`derive_all` with the memory and the label numbers of `old`, and what `graphs` add."""
    known = old.system.memory
    system.memory = copy.deepcopy(known)
    system.prepare(graphs)
    for key, value in known.items():
        found = system.memory.get(key)
        are_tables = isinstance(value, dict) and isinstance(found, dict)
        system.memory[key] = found | value if are_tables else value
    return derive_prepared(system, graphs, old.labels)


@torch.no_grad()
def inherit_weights(new: Scorer, old: Scorer) -> None:
    """Make `new`, whose inventory extends that of `old`, score all that `old` knew as it does."""
    learnt = old.state_dict()
    for name, tensor in new.state_dict().items():
        if name in learnt and learnt[name].shape == tensor.shape:
            tensor.copy_(learnt[name])

    # A value that is told apart only now had shared the feature's last row.
    counts = old.inventory.value_counts
    features = zip(np.cumsum([0, *counts[:-1]]), counts, new.inventory.value_counts, strict=True)
    rows = [first + np.arange(now).clip(max=before - 1) for first, before, now in features]
    new.values.weight.copy_(old.values.weight[np.concatenate(rows)])
    for column in old.inventory.inputs:
        table, known = (scorer.inputs[column].get_parameter("weight") for scorer in (new, old))
        table[:] = known[0]
        table[: len(known)] = known
    new.label_queries.weight[: len(old.label_queries.weight)] = old.label_queries.weight

    for action, choices in new.choices.items():
        if action in old.choices:
            places = choices.searchsorted(old.choices[action]).tolist()
            _inherit_classifier(new.labels[str(action)], old.labels[str(action)], places)
        else:
            new.actions.bias[action] -= _HANDICAP
    for tag, labels in old.inventory.tags.items():
        if tag in new.tags:
            _inherit_classifier(new.tags[tag], old.tags[tag], range(len(labels)))


def _inherit_classifier(new: nn.Module, old: nn.Module, places: Sequence[int]) -> None:
    """Old label `i` is new label `places[i]`."""
    rows = torch.tensor(places)
    if isinstance(new, LexicalClassifier) and isinstance(old, LexicalClassifier):
        forms, remembered = old.seen.shape
        new.seen[:forms, :remembered] = rows[old.seen.long()]
        new.counts[:forms, :remembered] = old.counts
        new.if_unseen[:] = old.if_unseen.mean()
        new.if_unseen[rows] = old.if_unseen
        new, old = new.linear, old.linear
    for name, handicap in (("weight", 0.0), ("bias", _HANDICAP)):
        grown, learnt = new.get_parameter(name), old.get_parameter(name)
        grown[:] = learnt.mean(0) - handicap
        grown[rows] = learnt
