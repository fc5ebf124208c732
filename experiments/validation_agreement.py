"""Which UCCA sentences fail validation, beside the validator of the `ucca` package.

Gold seldom fails, so 200 sentences of each corpus are also compared after seeded damage.
Usage: python experiments/validation_agreement.py
"""

import logging
from xml.etree.ElementTree import fromstring

from damage import damaged
from ucca import convert, validation

import graphparse
from graphparse.corpora import locate

SPLITS = {"en-wiki": "dev", "en-20k": "test", "fr-20k": "dev", "de-20k": "dev", "en-ewt": "dev"}


def fails_reference(graph: graphparse.Graph) -> bool:
    passage = convert.from_standard(fromstring(graphparse.dumps(graph, "ucca-xml")))
    return any(validation.validate(passage, linkage=False))


def main() -> None:
    logging.disable(logging.WARNING)  # The reference's warnings are not failures.
    print("| sentences | number | fail here | fail in `ucca` | fail in both |")
    print("|---|---|---|---|---|")
    for corpus, split in SPLITS.items():
        gold = list(graphparse.read(locate(f"ucca/{corpus}.tar.xz/{corpus}/sentences/{split}")))
        for name, graphs in (("", gold), (", damaged", damaged(gold[:200], rate=0.02))):
            ours = {graph.id for graph in graphs if graphparse.validate(graph)}
            theirs = {graph.id for graph in graphs if fails_reference(graph)}
            counts = " | ".join(str(len(x)) for x in (graphs, ours, theirs, ours & theirs))
            print(f"| {corpus} {split}{name} | {counts} |")


if __name__ == "__main__":
    main()
