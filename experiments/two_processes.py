"""Train an experiment in one process and in two, on this machine, and compare the dev scores.

Usage: python experiments/two_processes.py EXPERIMENT.yaml [key=value ...]

The two draw different dropout masks, so a run with another seed shows what chance alone does.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

LOOPBACK = ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
LAUNCHERS = {1: [], 2: ["-m", "torch.distributed.run", "--nproc-per-node=2", *LOOPBACK]}


def rows(processes: int, seed: int, arguments: list[str]) -> list[str]:
    interface = {"GLOO_SOCKET_IFNAME": "lo"} if sys.platform == "linux" else {}
    arguments = [*arguments, f"seed={seed}"]
    with tempfile.TemporaryDirectory() as folder:
        command = [*LAUNCHERS[processes], "-m", "graphparse", "train", *arguments, "-o", folder]
        subprocess.run([sys.executable, *command], env=os.environ | interface, check=True)
        scores = json.loads(Path(folder, "scores.json").read_bytes())
        last = json.loads(Path(folder, "metrics.jsonl").read_bytes().splitlines()[-1])
    start = f"| {processes} | {seed} | {last['loss']:.3f}"
    return [
        f"{start} | {name} {score['metric']} | {100 * score['f1']:.2f} |"
        for name, score in scores.items()
        if name.endswith("dev")
    ]


if __name__ == "__main__":
    table = [row for run in [(1, 1), (2, 1), (1, 2)] for row in rows(*run, sys.argv[1:])]
    print("| Processes | Seed | Last epoch's loss | Score | F1 |\n|--:|--:|--:|---|--:|")
    print(*table, sep="\n")
