"""Every framework through every format and back, on real corpora.

Usage: python experiments/conversion_table.py [--all]

Takes 200 graphs spread over each corpus, or all of them. Prints how many come back equal, what
the others lose, and how many of the written graphs each format's own reader accepts.
"""

import logging
import sys
from collections import Counter

from format_readers import accepts

import graphparse
from graphparse.converters import losses
from graphparse.corpora import locate

FORMATS = ("ucca-xml", "conllu", "penman", "sdp", "eds", "mrp")
SAMPLE = 200
CORPORA = (
    "ucca/en-wiki.tar.xz/en-wiki/sentences/test",
    "ucca/en-ewt.tar.xz/en-ewt/sentences/test",
    "ucca/fr-20k.tar.xz/fr-20k/sentences/test",
    "mrp/little-prince/ucca.mrp.xz",
    "ud/en_ewt/dev.conllu.xz",
    "ud/nl_lassysmall/empty-nodes.conllu.xz",
    "ud/ta_ttb/test.conllu.xz",
    "ud/fr_sequoia/test.conllu.xz",
    "sdp/wsj-sample/dm.sdp.xz",
    "sdp/wsj-sample/psd.sdp.xz",
    "mrp/wsj-sample/dm.mrp.xz",
    "eds/redwoods/dev200-properties.eds.xz",
    "mrp/wsj-sample/eds.mrp.xz",
    "amr/little-prince/test.txt.xz",
    "amr/bio/aligned/test.txt.xz",
    "mrp/wsj-sample/amr.mrp.xz",
)


def main() -> None:
    logging.disable(logging.WARNING)
    print(f"| corpus | framework | graphs | {' | '.join(FORMATS)} |\n|{'---|' * 9}")
    lost: dict[tuple[str, str], set[str]] = {}
    written, accepted = Counter[str](), Counter[str]()
    for corpus in CORPORA:
        graphs = list(graphparse.read(locate(corpus)))
        if "--all" not in sys.argv:
            graphs = graphs[:: max(len(graphs) // SAMPLE, 1)][:SAMPLE]
        framework, cells = graphs[0].framework or "", []
        for format in FORMATS:
            equal = 0
            for graph in graphs:
                text = graphparse.dumps(graph, format)
                (back,) = graphparse.loads(text, format, framework=framework)
                equal += back == graph
                lost.setdefault((format, framework), set()).update(losses.count(graph, back))
                written[format] += 1
                accepted[format] += accepts(text, format, framework)
            cells.append("all" if equal == len(graphs) else str(equal))
        print(f"| `{corpus}` | {framework} | {len(graphs)} | {' | '.join(cells)} |")
    print("\n| format | framework | reported as lost |\n|---|---|---|")
    for (format, framework), kinds in sorted(lost.items()):
        if kinds:
            print(f"| {format} | {framework} | {', '.join(sorted(kinds))} |")
    print("\n| format | graphs written | accepted by its own reader |\n|---|---|---|")
    for format in FORMATS:
        print(f"| {format} | {written[format]} | {accepted[format]} |")


if __name__ == "__main__":
    main()
