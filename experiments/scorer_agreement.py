"""Compare our counts and CPU time with those of the reference scorers.

    python experiments/scorer_agreement.py GOLD PREDICTED    # UCCA XML, CoNLL-U or PENMAN
    python experiments/scorer_agreement.py GOLD --damage 0.2 # a damaged copy as the prediction

Times are for scoring alone, with both sides already read. The exit status is 1 on disagreement.
"""

import argparse
import gc
import sys
import time
from collections.abc import Callable
from typing import TypeVar

import reference_scorers as reference
from damage import damaged

import graphparse
from graphparse import Graph
from graphparse.corpora import locate
from graphparse.metrics import Counts, Score
from graphparse.metrics.comparison import add_up
from graphparse.metrics.pairing import pair_sentences

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    gc.collect()  # Or the work would pay for a collection that reading the files made due.
    start = time.process_time()
    return work(), time.process_time() - start


def row(scorer: str, counts: Counts, seconds: float, remark: str) -> None:
    numbers = f"{counts.gold} / {counts.predicted} / {counts.correct}"
    print(f"| {scorer} | {numbers} | {100 * counts.f1:.2f} | {seconds:.2f} | {remark} |")


def check_ucca(score: Score, gold: list[Graph], predicted: list[Graph]) -> bool:
    pairs = pair_sentences(gold, predicted)

    def run(categories: bool) -> tuple[list[dict[str, Counts]], float]:
        passages = [[reference.ucca_passage(graph) for graph in pair[:2]] for pair in pairs]
        return timed(lambda: [reference.ucca_counts(*pair, categories) for pair in passages])

    (plain, seconds), (full, _) = run(False), run(True)
    parts = {name for table in full for name in table} | set(reference.UCCA_PARTS)
    differing = {
        score.sentences[index].id
        for part in parts
        for index, ours in enumerate(score.sentence_counts(part))
        if ours != full[index].get(part, Counts())
    }
    totals = add_up(plain)
    total = sum((totals.get(part, Counts()) for part in reference.UCCA_PARTS), Counts())
    remark = f"{len(differing)} sentences differ in any of {len(parts)} parts"
    row("ucca", total, seconds, " ".join([remark, *sorted(map(str, differing))[:5]]))
    return not differing


def check_elas(score: Score, gold: list[Graph], predicted: list[Graph]) -> bool:
    files = [reference.collapsed_conllu(side) for side in (gold, predicted)]
    theirs, seconds = timed(lambda: reference.udtools_counts(*files))
    differing = [part for part, counts in theirs.items() if counts != score[part]]
    remark = f"{differing} differ" if differing else "ELAS, EULAS and word counts are equal"
    row("udtools (with reading)", theirs["all"], seconds, remark)
    return not differing


def check_smatch(score: Score, gold: list[Graph], predicted: list[Graph]) -> bool:
    pairs = [[reference.amr_triples(g) for g in p[:2]] for p in pair_sentences(gold, predicted)]
    agreed = True
    for name, scorer in (
        ("smatchpp", reference.smatchpp_counts),
        ("smatch", reference.smatch_counts),
    ):
        theirs, seconds = timed(lambda scorer=scorer: [scorer(*pair) for pair in pairs])
        both = list(zip(score.sentence_counts(), theirs, strict=True))
        lower = sum(other.f1 < ours.f1 for ours, other in both)
        higher = sum(other.f1 > ours.f1 for ours, other in both)
        row(name, sum(theirs, Counts()), seconds, f"{lower} pairs below ours, {higher} above")
        agreed &= not higher and (name == "smatch" or not lower)
    return agreed


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("gold")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("predicted", nargs="?")
    source.add_argument("--damage", type=float, help="the share of the gold to get wrong")
    parser.add_argument("--first", type=int, help="use only that many sentences of each file")
    options = parser.parse_args()
    gold = list(graphparse.read(locate(options.gold)))[: options.first]
    if options.predicted:
        predicted = list(graphparse.read(options.predicted))[: options.first]
    else:
        predicted = damaged(gold, options.damage)
    graphparse.evaluate(gold[:1], gold[:1])  # Imports are not part of the time.
    score, seconds = timed(lambda: graphparse.evaluate(gold, predicted))
    print("| scorer | gold / predicted / correct | F1 | seconds | remarks |\n|---|---|---|---|---|")
    remark = f"{len(score.sentences)} pairs, {score.limited} at the search limit"
    row(f"graphparse {score.metric}", score.counts, seconds, remark)
    check = {"ucca": check_ucca, "elas": check_elas, "smatch": check_smatch}[score.metric]
    sys.exit(not check(score, gold, predicted))


if __name__ == "__main__":
    main()
