"""Print the seconds that spaCy's parser alone takes for a file with a sentence a line.

Usage, with a Python that has spaCy and en_core_web_sm: python benchmark_spacy.py FILE CORES

Each core gets a process with its share of the lines, and sends nothing back. That is faster than
spaCy's own `n_process`, and the quickest of several batch sizes and rounds counts.
"""

import multiprocessing
import sys
import time
from pathlib import Path

import spacy

nlp = spacy.load("en_core_web_sm", enable=["tok2vec", "parser"])


def parse(lines: list[str], batch_size: int) -> None:
    for _ in nlp.pipe(lines, batch_size=batch_size):
        pass


if __name__ == "__main__":
    lines, cores = Path(sys.argv[1]).read_text("utf-8").splitlines(), int(sys.argv[2])
    times = []
    with multiprocessing.Pool(cores) as pool:
        for batch_size in (64, 256) * 3:
            started = time.perf_counter()
            pool.starmap(parse, [(lines[core::cores], batch_size) for core in range(cores)])
            times.append(time.perf_counter() - started)
    print(min(times))
