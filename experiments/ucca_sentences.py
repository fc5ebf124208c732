"""How `split` agrees with the published sentences, and whether `join` undoes it through XML.

Usage: python experiments/ucca_sentences.py [SPLIT]    (test by default)
"""

import sys
from itertools import accumulate

import graphparse
from graphparse.corpora import locate
from graphparse.ucca import join, split

CORPORA = ("en-wiki", "en-20k", "fr-20k", "de-20k", "en-ewt")


def spans(sentences: list[graphparse.Graph]) -> set[tuple[int, int]]:
    """The end and the length of each sentence, in tokens from the start of the corpus."""
    lengths = [len(sentence.tokens) for sentence in sentences]
    return set(zip(accumulate(lengths), lengths, strict=True))


def main(part: str = "test") -> None:
    print("| corpus | published | ours | the same | published left whole | passages restored |")
    print("|---|---|---|---|---|---|")
    for corpus in CORPORA:
        folder = locate(f"ucca/{corpus}.tar.xz/{corpus}")
        passages = list(graphparse.read(folder / "passages" / part))
        published = list(graphparse.read(folder / "sentences" / part))
        ours = [sentence for passage in passages for sentence in split(passage)]
        if [t.form for s in ours for t in s.tokens] != [
            t.form for s in published for t in s.tokens
        ]:
            sys.exit(f"{corpus}: the passages and the sentences of {part} differ in their tokens")
        same = len(spans(ours) & spans(published))
        whole = sum(len(split(sentence)) == 1 for sentence in published)
        joined = join(graphparse.loads(graphparse.dumps(ours, "ucca-xml"), "ucca-xml"))
        restored = sum(a == b for a, b in zip(passages, joined, strict=True))
        print(
            f"| {corpus} | {len(published)} | {len(ours)} | {same} ({same / len(published):.1%}) "
            f"| {whole} | {restored} of {len(passages)} |"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
