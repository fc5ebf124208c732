"""Print the seconds that spaCy's parser alone takes for a file with a sentence a line.

Usage, with a Python that has spaCy and en_core_web_sm: python benchmark_spacy.py FILE CORES

The first time is that of `nlp.pipe(n_process=CORES)`, which gives the caller its Docs. For the
second, each core's process parses a share of the lines and sends nothing back, which is faster.
Each is the quickest of several batch sizes and rounds.
"""

import multiprocessing
import sys
import timeit
from functools import partial
from pathlib import Path

import spacy

nlp = spacy.load("en_core_web_sm", enable=["tok2vec", "parser"])


def parse(lines: list[str], batch_size: int, processes: int = 1) -> None:
    for _ in nlp.pipe(lines, batch_size=batch_size, n_process=processes):
        pass


def quickest(job) -> float:
    return min(timeit.timeit(partial(job, size), number=1) for size in (64, 256) * 3)


if __name__ == "__main__":
    lines, cores = Path(sys.argv[1]).read_text("utf-8").splitlines(), int(sys.argv[2])
    print(quickest(lambda size: parse(lines, size, cores)))
    with multiprocessing.Pool(cores) as pool:
        shares = [lines[core::cores] for core in range(cores)]
        print(quickest(lambda size: pool.map(partial(parse, batch_size=size), shares)))
