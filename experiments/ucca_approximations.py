"""How much of UCCA survives each approximation, using only labels seen in training.

Usage: python experiments/ucca_approximations.py [CORPUS [SPLIT]]    (en-wiki and test by default)
"""

import sys

import graphparse
from graphparse.corpora import locate
from graphparse.ucca import APPROXIMATIONS, approximate, from_approximation


def labels_of(graph: graphparse.Graph) -> set[str]:
    basic = {token.deprel for token in graph.tokens if token.deprel}
    return basic | {edge.label for edge in graph.edges}


def main(corpus: str = "en-wiki", split: str = "test") -> None:
    folder = locate(f"ucca/{corpus}.tar.xz/{corpus}/sentences")
    known: dict[str, set[str]] = {kind: set() for kind in APPROXIMATIONS}
    for graph in graphparse.read(folder / "train"):
        for kind, labels in known.items():
            labels |= labels_of(approximate(graph, kind))
    gold = list(graphparse.read(folder / split))
    print("| approximation | labels in train | primary F1 | remote F1 | implicit F1 |")
    print("|---|---|---|---|---|")
    for kind, labels in known.items():
        made = [approximate(graph, kind, labels=labels) for graph in gold]
        if unseen := set().union(*map(labels_of, made)) - labels:
            sys.exit(f"{kind} used labels that train lacks: {sorted(unseen)}")
        score = graphparse.evaluate(gold, [from_approximation(graph, kind) for graph in made])
        rates = [f"{100 * score[part].f1:.1f}" for part in ("primary", "remote", "implicit")]
        print(f"| `{kind}` | {len(labels)} | {' | '.join(rates)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
