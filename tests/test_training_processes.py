"""Training under torchrun. Run as a script, this file is what each process does."""

import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from training_runs import CORPUS, experiment, log_of, stopped_at, task

import graphparse


@pytest.mark.skipif(sys.platform != "linux", reason="the loopback interface is named as on Linux")
def test_two_processes_take_the_steps_of_one(tmp_path):
    # Some batches have one sentence, and each leaves out the other tasks' networks.
    tasks = [
        task(tmp_path, "eud", list(graphparse.read(CORPUS)), lookahead=True, word_dropout=0.1),
        task(tmp_path, "amr", weight=1.5),
        task(tmp_path, "dm", auxiliary=True),
    ]
    path = experiment(tmp_path / "x.yaml", *tasks, batch_size=20, dropout=0, clip=0.5, epochs=2)
    one, two = tmp_path / "one", tmp_path / "two"
    graphparse.train(path, one)
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    loopback = ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    done = subprocess.run(
        [*launcher, *loopback, __file__, path, two],
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo", "OMP_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("eud amr") == 2
    assert done.stderr.count("resuming at step 3") == done.stderr.count("epoch 2/2") == 1
    assert [e["loss"] for e in log_of(two)] == pytest.approx([e["loss"] for e in log_of(one)], 1e-5)
    weights = [load_file(folder / "model.safetensors") for folder in (one, two)]
    torch.testing.assert_close(*weights, atol=1e-4, rtol=0)


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO)
    path, folder = map(Path, sys.argv[1:])
    with stopped_at(3):
        graphparse.train(path, folder, checkpoint_minutes=0)
    torch.distributed.barrier()
    print(" ".join(graphparse.train(path, folder, resume=True).frameworks))
