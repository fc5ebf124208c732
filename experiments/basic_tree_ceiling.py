"""How well a treebank's basic trees are recovered from its gold enhanced graphs.

Usage: python experiments/basic_tree_ceiling.py [SPLIT]    (dev by default)
"""

import sys

import graphparse
from graphparse.corpora import locate
from graphparse.sentences import bare_sentence
from graphparse.transition_systems import make_system

TREEBANKS = (
    *("en_ewt", "et_ewt", "fi_tdt", "it_isdt", "lt_alksnis", "nl_alpino", "nl_lassysmall"),
    *("pl_lfg", "sk_snk", "sv_talbanken", "ta_ttb"),
)


def main(split: str = "dev") -> None:
    system = make_system("eud")
    print("| treebank | UAS | LAS | LAS with subtypes |")
    print("|---|--:|--:|--:|")
    for name in TREEBANKS:
        pairs = []
        for gold in graphparse.read(locate(f"ud/{name}/{split}.conllu.xz")):
            lifted = bare_sentence(gold, "eud")
            system.lift(system.lower(gold), lifted)
            pairs += zip(gold.tokens, lifted.tokens, strict=True)
        attached = [(a.deprel or "", b.deprel or "") for a, b in pairs if a.head == b.head]
        universal = sum(a.partition(":")[0] == b.partition(":")[0] for a, b in attached)
        counts = len(attached), universal, sum(a == b for a, b in attached)
        print(f"| {name} | {' | '.join(f'{100 * n / len(pairs):.2f}' for n in counts)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
