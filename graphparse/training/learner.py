"""Optimising a model one batch at a time, in a way that a checkpoint continues exactly."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from graphparse.errors import GraphparseError
from graphparse.network import Scorer
from graphparse.parsing.model import Model
from graphparse.training.examples import Batch, Example
from graphparse.training.fast_training import speed_up_training
from graphparse.training.loss import batch_loss
from graphparse.training.schedule import Lesson, Schedule
from graphparse.training.schema import Experiment


class _Objective(nn.Module):
    """The loss of a batch, over the encoder and all networks, the auxiliary ones too."""

    def __init__(self, model: Model, scorers: dict[str, Scorer]) -> None:
        super().__init__()
        self.encoder, self.scorers = model.encoder, scorers
        self.networks = nn.ModuleDict(scorers)

    def forward(self, examples: dict[str, list[Example]], words: list[list[str]]) -> Tensor:
        sizes = [sum(len(e.sentence.tokens) for e in own) for own in examples.values()]
        parts = zip(examples.items(), self.encoder(words).split(sizes), strict=True)
        losses = [batch_loss(self.scorers[head], Batch(own), part) for (head, own), part in parts]
        return torch.stack(losses).sum()


class Learner:
    """A model with its optimiser and its schedule of batches.

    Each step seeds its own randomness from its number, so none has to be saved. Several
    processes each take a share of every batch, and together make the step that one would.
    """

    def __init__(
        self,
        model: Model,
        scorers: dict[str, Scorer],
        examples: dict[str, list[Example]],
        experiment: Experiment,
        accelerator: Any,
    ) -> None:
        self.experiment, self.accelerator = experiment, accelerator
        self.model = model.to(accelerator.device)
        self.objective = _Objective(model, scorers).to(self.accelerator.device)
        if self.accelerator.device.type == "cpu":
            speed_up_training(self.objective)
        self.schedule = Schedule(examples, model.encoder.lengths, experiment)
        self.step = 0

        if experiment.freeze_embeddings:
            model.encoder.freeze_embeddings()
        if experiment.encoder_learning_rate == 0:
            model.encoder.requires_grad_(False)
        parts = {
            model.encoder: experiment.encoder_learning_rate,
            self.objective.networks: experiment.learning_rate,
        }
        groups = [
            {
                "params": [
                    p for p in part.parameters() if p.requires_grad and (p.dim() > 1) == decays
                ],
                "weight_decay": experiment.weight_decay * decays,
                "peak": rate,
            }
            for part, rate in parts.items()
            for decays in (True, False)
        ]
        optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self._loss_of, self.optimizer = accelerator.prepare(self.objective, optimizer)

    def learn(self, lessons: list[Lesson]) -> float:
        """Take one step on a batch of the schedule, and return its summed loss."""
        experiment, accelerator = self.experiment, self.accelerator
        rank, processes = accelerator.process_index, accelerator.num_processes
        random = np.random.default_rng([experiment.seed, self.step, 1])
        torch.manual_seed(int(random.integers(2**63)) + rank)
        seeds = random.integers(2**63, size=len(lessons))
        # A process that is left without a sentence must still join in, with a gradient of 0.
        has_share = rank < len(lessons)
        share = range(rank, len(lessons), processes) if has_share else [0]
        examples = {head: [lessons[i][head] for i in share] for head in lessons[0]}
        words = [self._hide_some(lessons[i][head], seeds[i]) for head in examples for i in share]
        loss = self._loss_of(examples, words) * has_share
        # A constant divisor gives each step the same weight, whatever batch it falls in.
        # The factor undoes the averaging of gradients over processes.
        accelerator.backward(loss * processes / experiment.batch_size)
        loss = accelerator.reduce(loss.detach(), "sum")
        self.accelerator.clip_grad_norm_(self.objective.parameters(), experiment.clip)
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * self._rate()
        self.optimizer.step()
        self.optimizer.zero_grad()
        self.step += 1
        if not loss.isfinite() and not self.accelerator.scaler:
            raise GraphparseError(
                f"training diverged at step {self.step}; lower the learning rates"
            )
        return float(loss.item())

    def _hide_some(self, example: Example, seed: int) -> list[str]:
        """Word dropout. It goes by character, so the tokenisations of a sentence hide alike."""
        words, share = example.words, self.experiment.tasks[example.task].word_dropout
        if not share:
            return words
        ends = np.cumsum([*map(len, words)])
        hidden = np.random.default_rng(seed).random(ends[-1] + 1)[ends] < share
        return ["" if hide else word for word, hide in zip(words, hidden, strict=True)]

    def state_dict(self) -> dict[str, Any]:
        """All that `load_state_dict` needs to carry on."""
        scaler = self.accelerator.scaler
        return {
            "step": self.step,
            "model": self.objective.state_dict(),
            "optimizer": self.optimizer.state_dict(),
            "scaler": scaler.state_dict() if scaler else None,
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.step = state["step"]
        self.objective.load_state_dict(state["model"])
        self.optimizer.load_state_dict(state["optimizer"])
        if self.accelerator.scaler and state["scaler"]:
            self.accelerator.scaler.load_state_dict(state["scaler"])

    def _rate(self) -> float:
        """The share of the peak learning rate: up during warm-up, then down to nothing."""
        total = self.experiment.epochs * self.schedule.steps_an_epoch
        warmup = self.experiment.warmup * total
        return min((self.step + 1) / (warmup + 1), (total - self.step) / (total - warmup))
