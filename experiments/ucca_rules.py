"""What following the guidelines in the UCCA decoder does to accuracy and to validity.

Usage: python experiments/ucca_rules.py MODEL GOLD
"""

import sys

import graphparse
from graphparse.corpora import locate
from graphparse.transition_systems import System, systems
from graphparse.transition_systems.ucca import UccaSystem


class Unruly(UccaSystem):
    is_advisable = staticmethod(System.is_advisable)


if __name__ == "__main__":
    gold = list(graphparse.read(locate(sys.argv[2])))
    print("| Rules | Primary F1 | Remote F1 | Sentences that fail validation |\n|---|--:|--:|--:|")
    for name, system in (("off", Unruly), ("on", UccaSystem)):
        systems.register("ucca")(system)
        predicted = list(graphparse.load(sys.argv[1]).parse_many(gold))
        score = graphparse.evaluate(gold, predicted)
        invalid = sum(any(graphparse.validate([graph])) for graph in predicted)
        scores = " | ".join(f"{100 * score[part].f1:.2f}" for part in ("primary", "remote"))
        print(f"| {name} | {scores} | {invalid} of {len(gold)} |")
