"""The memory of `convert`, and how fast UCCA XML is read beside the `ucca` package.

Usage: python experiments/benchmark_formats.py    (needs a Unix, and the `ucca` package)
"""

import itertools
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


def peak_megabytes(*arguments: str | Path) -> float:
    """The peak memory of a Python process."""
    # Started from a small process, because a child's peak counts from its parent's size.
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    command = [sys.executable, "-c", probe, sys.executable, *arguments]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def memory_rows(folder: Path) -> None:
    graphs = list(itertools.islice(graphparse.read(locate("ud/en_ewt/dev.conllu.xz")), 500))
    words = sum(len(graph.tokens) for graph in graphs)
    for source, target, most in ("conllu", "mrp", 10), ("lines", "txt", 140), ("txt", "lines", 140):
        peaks = []
        for times in (1, most):
            graphparse.write(graphs * times, path := folder / f"in.{source}")
            peak = peak_megabytes(*CONVERT, path, folder / f"out.{target}")
            peaks.append(f"{peak:.0f} MB for {words * times:,} words")
        print(f"| peak memory of `convert`, .{source} to .{target} | {'; '.join(peaks)} |")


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
        memory_rows(Path(name))
        for corpus, part in (
            ("en-wiki", "sentences"),
            ("en-ewt", "sentences"),
            ("en-ewt", "passages"),
        ):
            xml_row(Path(name, corpus, part), corpus, part)


if __name__ == "__main__":
    main()
