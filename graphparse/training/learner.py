"""Optimising a model one batch at a time, in a way that a checkpoint continues exactly."""

from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.state import AcceleratorState

from graphparse.encoders.windows import length_groups
from graphparse.errors import GraphparseError
from graphparse.parsing.hardware import choose_device, choose_precision, limit_kernel_caches
from graphparse.parsing.model import Model
from graphparse.training.examples import Batch, Example
from graphparse.training.experiment import Experiment
from graphparse.training.loss import batch_loss


class Learner:
    """A model with its optimiser and its schedule of batches.

    Each step seeds its own randomness from its number, so none has to be saved.
    """

    def __init__(self, model: Model, examples: list[Example], experiment: Experiment) -> None:
        self.experiment, self.examples = experiment, examples
        self.accelerator = _accelerator(experiment)
        self.model = model.to(self.accelerator.device)
        self.scorer = model.scorers[experiment.framework]
        self._words = [[token.form for token in e.sentence.tokens] for e in examples]
        self._lengths = np.array(model.encoder.lengths(self._words))
        self.steps_an_epoch = len(self.batches(0))
        self.step = 0

        if experiment.freeze_embeddings:
            model.encoder.freeze_embeddings()
        if experiment.encoder_learning_rate == 0:
            model.encoder.requires_grad_(False)
        parts = {
            model.encoder: experiment.encoder_learning_rate,
            self.scorer: experiment.learning_rate,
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
        self.optimizer = self.accelerator.prepare(optimizer)

    def batches(self, epoch: int) -> list[list[int]]:
        """The examples of each batch: of like length, in a new mix and order each epoch."""
        random = np.random.default_rng([self.experiment.seed, epoch])
        sizes = map(len, length_groups(self._lengths.tolist(), self.experiment.batch_size))
        order = np.argsort(self._lengths + random.uniform(0, 2, len(self._lengths)))
        batches = np.split(order, np.cumsum(list(sizes))[:-1])
        return [batches[index].tolist() for index in random.permutation(len(batches))]

    def learn(self, indices: list[int]) -> float:
        """Take one step on these examples, and return their summed loss."""
        experiment = self.experiment
        random = np.random.default_rng([experiment.seed, self.step, 1])
        torch.manual_seed(int(random.integers(2**63)))
        words = [self._words[index] for index in indices]
        if share := experiment.word_dropout:
            words = [[word if random.random() >= share else "" for word in s] for s in words]
        batch = Batch([self.examples[index] for index in indices])
        with self.accelerator.autocast():
            loss = batch_loss(self.scorer, batch, self.model.encoder(words))
        # A constant divisor gives each step the same weight, whatever batch it falls in.
        self.accelerator.backward(loss / experiment.batch_size)
        self.accelerator.clip_grad_norm_(self.model.parameters(), experiment.clip)
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * self._schedule()
        self.optimizer.step()
        self.optimizer.zero_grad()
        self.step += 1
        if not loss.isfinite() and not self.accelerator.scaler:
            raise GraphparseError(
                f"training diverged at step {self.step}; lower the learning rates"
            )
        return loss.item()

    def state_dict(self) -> dict[str, Any]:
        """All that `load_state_dict` needs to carry on."""
        scaler = self.accelerator.scaler
        return {
            "step": self.step,
            "model": self.model.state_dict(),
            "optimizer": self.optimizer.state_dict(),
            "scaler": scaler.state_dict() if scaler else None,
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.step = state["step"]
        self.model.load_state_dict(state["model"])
        self.optimizer.load_state_dict(state["optimizer"])
        if self.accelerator.scaler and state["scaler"]:
            self.accelerator.scaler.load_state_dict(state["scaler"])

    def _schedule(self) -> float:
        """The share of the peak learning rate: up during warm-up, then down to nothing."""
        total = self.experiment.epochs * self.steps_an_epoch
        warmup = self.experiment.warmup * total
        return min((self.step + 1) / (warmup + 1), (total - self.step) / (total - warmup))


def _accelerator(experiment: Experiment) -> Any:
    limit_kernel_caches()
    device = choose_device(experiment.device)
    precision = choose_precision(experiment.precision, device)
    if device.type == "cpu" and precision == "fp16":
        raise GraphparseError("training in fp16 needs a GPU; on a CPU use bf16 or fp32")
    if device.index is not None:
        torch.accelerator.set_device_index(device.index)
    # Accelerate keeps the first settings of a process, and a script may train several models.
    AcceleratorState._reset_state(reset_partial_state=True)
    accelerator = Accelerator(
        cpu=device.type == "cpu", mixed_precision="no" if precision == "fp32" else precision
    )
    if accelerator.num_processes > 1:
        raise GraphparseError("training runs in one process; start it without a launcher")
    return accelerator
