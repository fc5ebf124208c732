"""How parsing takes a tenfold input and a very long sentence, and how soon it starts.

Usage: python experiments/benchmark_scaling.py MODEL INPUT.conllu

The larger input is the file ten times over. Peak memory is that of the whole command (Unix only).
"""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmark_parsing import seconds

import graphparse
from graphparse.corpora import locate


def command(*arguments: object) -> str:
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "graphparse", "parse", *map(str, arguments)])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("the parse failed")
    return f"{time.perf_counter() - started:.1f} s, {usage.ru_maxrss / 1024:,.0f} MB"


def best_of_three(parser: graphparse.Parser, sentences: list[list[str]]) -> str:
    return f"{min(seconds(list, parser.parse_many(sentences)) for _ in range(3)):.2f} s"


if __name__ == "__main__":
    model, graphs = sys.argv[1], list(graphparse.read(locate(sys.argv[2])))
    print("| Task | Result |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "in.conllu"), Path(folder, "out")
        for sample in (graphs[:1], graphs, graphs * 10):
            graphparse.write(sample, source)
            result = command(source, "-m", model, "-o", output)
            print(f"| `graphparse parse`, sentences: {len(sample):,} | {result} |", flush=True)

    parser = graphparse.load(model)
    short = [[token.form for token in graph.tokens] for graph in graphs[:500]]
    long = [list(itertools.chain.from_iterable(short))[:1000]]
    print(f"| `parse_many`, {len(short)} sentences | {best_of_three(parser, short)} |")
    print(f"| `parse_many`, one of {len(long[0]):,} words | {best_of_three(parser, long)} |")
    print(f"| `parse_many`, both together | {best_of_three(parser, short + long)} |")
    each = sum(seconds(parser.parse, words) for words in short[:200]) / len(short[:200])
    print(f"| `parse`, one sentence at a time | {1000 * each:.0f} ms each |")
