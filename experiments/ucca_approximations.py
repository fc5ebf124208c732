"""How much of UCCA survives each approximation, using only labels seen in training.

Usage: python experiments/ucca_approximations.py [CORPUS [SPLIT]]    (en-wiki and test by default)
"""

import sys

import graphparse
from graphparse.corpora import locate
from graphparse.ucca import APPROXIMATIONS, approximate, from_approximation, is_linkage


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
    for graph in gold:  # No approximation holds linkage, and the metric ignores it.
        for node in list(filter(is_linkage, graph.nodes)):
            graph.remove_node(node)
    print("| approximation | labels in train | primary F1 | remote F1 | implicit F1 | same graph |")
    print("|---|---|---|---|---|---|")
    for kind, labels in known.items():
        made = [approximate(graph, kind, labels=labels) for graph in gold]
        if unseen := set().union(*map(labels_of, made)) - labels:
            sys.exit(f"{kind} used labels that train lacks: {sorted(unseen)}")
        back = [from_approximation(graph, kind) for graph in made]
        score = graphparse.evaluate(gold, back)
        same = sum(a == b for a, b in zip(gold, back, strict=True))
        rates = [f"{100 * score[part].f1:.2f}" for part in ("primary", "remote", "implicit")]
        print(f"| `{kind}` | {len(labels)} | {' | '.join(rates)} | {same} of {len(gold)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
