"""The statistics of the UCCA corpora, all splits of their sentences together.

Usage: python experiments/corpus_statistics.py
"""

from graphparse.corpora import locate
from graphparse.download import UCCA_CORPORA
from graphparse.statistics import statistics

COUNTS = ("graphs", "tokens", "nodes", "edges")
SHARES = ("discontinuous", "reentrant", "implicit", "remote")


def main() -> None:
    print(f"| corpus | {' | '.join(COUNTS + SHARES)} |")
    print("|---" * (1 + len(COUNTS + SHARES)) + "|")
    for corpus in UCCA_CORPORA:
        found = statistics(locate(f"ucca/{corpus}.tar.xz/{corpus}/sentences")).to_dict()
        cells = [f"{found[name]:,}" for name in COUNTS]
        cells += [f"{found[name]:,} ({found[f'{name}_share']:.1%})" for name in SHARES]
        print(f"| {corpus} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
