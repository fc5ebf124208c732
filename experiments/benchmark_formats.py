"""How fast CoNLL-U and UCCA XML are read, and the start-up time and memory of `convert`.

Usage: python experiments/benchmark_formats.py    (needs a Unix, and the `ucca` package)
"""

import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from ucca.convert import xml2passage

import graphparse
from graphparse.corpora import locate

CONVERT = ("-m", "graphparse", "convert")


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least CPU time of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def run(*arguments: str | Path) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a Python process."""
    # Started from a small process, because a child's peak counts from its parent's size.
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); "
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"
    )
    command = [sys.executable, "-c", probe, sys.executable, *arguments]
    cpu, peak = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()
    return float(cpu), float(peak)


def conllu_rows(folder: Path) -> None:
    graphs = list(graphparse.read(locate("ud/en_ewt/dev.conllu.xz")))
    path, scale = folder / "dev.conllu", 1e6 / sum(len(graph.tokens) for graph in graphs)
    writing = seconds(lambda: graphparse.write(graphs, path))
    reading = seconds(lambda: deque(graphparse.read(path), 0))
    print(f"| read CoNLL-U, EWT dev | {reading * scale:.1f} µs a word |")
    print(f"| write CoNLL-U, EWT dev | {writing * scale:.1f} µs a word |")
    graphparse.write(graphs[0], one := folder / "one.conllu")
    imports = min(run("-c", "import lxml.etree, numpy")[0] for _ in range(3))
    for target in ("xml", "amr"):
        cpu = min(run(*CONVERT, one, folder / f"one.{target}")[0] for _ in range(3))
        ratio = f"{cpu / imports:.1f}x importing lxml.etree and numpy"
        print(f"| `convert` one sentence to .{target} | {cpu:.2f} s, {ratio} |")
    for count in (500, 5000):
        graphparse.write((graphs[:500] * 10)[:count], path)
        peak = run(*CONVERT, path, folder / "dev.mrp")[1]
        print(f"| peak memory of `convert` to MRP, {count:,} sentences | {peak:.0f} MB |")


def xml_row(folder: Path, corpus: str, part: str) -> None:
    source = locate(f"ucca/{corpus}.tar.xz/{corpus}/{part}/test")
    graphparse.write(graphparse.read(source), folder)
    ours = seconds(lambda: deque(graphparse.read(folder), 0))
    theirs = seconds(lambda: deque(map(xml2passage, map(str, folder.iterdir())), 0), 1)
    result = f"{ours:.2f} s; `ucca` {theirs:.1f} s, {theirs / ours:.0f}x as long"
    print(f"| read UCCA XML, {corpus} test {part} | {result} |")


def main() -> None:
    print("| task | result |\n|---|---|")
    with tempfile.TemporaryDirectory() as name:
        conllu_rows(Path(name))
        for corpus, part in (
            ("en-wiki", "sentences"),
            ("en-ewt", "sentences"),
            ("en-ewt", "passages"),
        ):
            xml_row(Path(name, corpus, part), corpus, part)


if __name__ == "__main__":
    main()
