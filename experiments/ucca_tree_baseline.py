"""UCCA by way of a dependency parser: convert to bilexical trees, parse, convert back and score.

Usage: python experiments/ucca_tree_baseline.py FOLDER [key=value ...]

FOLDER gets the converted corpus and the run. Keys replace those of ucca-wiki-bilexical-tree.yaml.
Run it again to resume the training, or to score a finished run.
"""

import logging
import sys
from pathlib import Path

import graphparse
from graphparse.corpora import locate
from graphparse.training.experiment import parse_override
from graphparse.ucca import from_approximation

KIND = "bilexical-tree"
SCORED = [("en-wiki", "dev"), ("en-wiki", "test"), ("en-20k", "test")]


def sentences(corpus: str, split: str) -> Path:
    return locate(f"ucca/{corpus}.tar.xz/{corpus}/sentences/{split}")


def main(folder: Path, arguments: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    trees = {split: str(folder / f"{split}.conllu") for split in ("train", "dev")}
    for split, path in trees.items():
        if not Path(path).exists():
            graphparse.convert(sentences("en-wiki", split), path, approximation=KIND)
    experiment = Path(__file__).with_name("ucca-wiki-bilexical-tree.yaml")
    overrides = trees | dict(map(parse_override, arguments))
    parser = graphparse.train(experiment, folder / "run", resume=True, **overrides)

    print("| corpus | primary F1 | remote F1 | implicit F1 | all F1 |")
    print("|---|---|---|---|---|")
    for corpus, split in SCORED:
        gold = list(graphparse.read(sentences(corpus, split)))
        predicted = [from_approximation(tree, KIND) for tree in parser.parse_many(gold, "ud")]
        score = graphparse.evaluate(gold, predicted)
        parts = [score["primary"], score["remote"], score["implicit"], score]
        print(f"| {corpus} {split} | {' | '.join(f'{100 * part.f1:.2f}' for part in parts)} |")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("graphparse").setLevel(logging.INFO)
    main(Path(sys.argv[1]), sys.argv[2:])
