"""Time a training epoch against the encoder's own forward and backward passes on its batches.

Usage: python experiments/benchmark_training.py EXPERIMENT.yaml [key=value ...]

The epoch includes the network above the encoder, batching, clipping and the optimiser. The two
take turns batch by batch, so that both see the same machine.
"""

import sys
from pathlib import Path

from benchmark_parsing import padded_batches, seconds

from graphparse.training.experiment import parse_override, read_experiment
from graphparse.training.trainer import build_learner


def bare_step(learner, batch) -> None:
    model = learner.model.encoder.model
    with learner.accelerator.autocast():
        vectors = model(**batch).last_hidden_state
    vectors.float().mean().backward()
    model.zero_grad()


if __name__ == "__main__":
    experiment = read_experiment(Path(sys.argv[1]), dict(map(parse_override, sys.argv[2:])))
    learner, summary = build_learner(experiment)
    learner.model.train()
    totals = [0.0, 0.0]
    for number, indices in enumerate(learner.batches(0)):
        words = [[t.form for t in learner.examples[i].sentence.tokens] for i in indices]
        [batch] = padded_batches(learner.model.encoder, words, sys.maxsize)
        jobs = [(0, bare_step, learner, batch), (1, learner.learn, indices)]
        # Whichever meets a new shape first pays for compiling its kernels.
        for which, *job in jobs if number % 2 else reversed(jobs):
            totals[which] += seconds(*job)
    print("| Framework | Words | Precision | Encoder alone (s) | Epoch (s) | Ratio |")
    print("|---|--:|---|--:|--:|--:|")
    precision = learner.accelerator.mixed_precision.replace("no", "fp32")
    times = f"{totals[0]:.1f} | {totals[1]:.1f} | {totals[1] / totals[0]:.2f}"
    print(f"| {experiment.framework} | {summary['words']:,} | {precision} | {times} |")
