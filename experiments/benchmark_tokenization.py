"""Token, word and sentence F1 of the tokenisers on raw test text, and their speed.

Treebanks without a train split under $GRAPHPARSE_DATA/ud are learnt from dev.
"""

import os
import time
from collections.abc import Iterable
from pathlib import Path

import graphparse
from graphparse import Graph, MultiwordToken, Token
from graphparse.metrics.comparison import Counts, overlap
from graphparse.metrics.pairing import end_to_end, without_spaces
from graphparse.metrics.word_alignment import align_words
from graphparse.tokenization import Tokenizer
from graphparse.tokenization.learnt import running_text, written_tokens

TREEBANKS = ["en_ewt", "et_ewt", "fr_sequoia", "hu_szeged", "ta_ttb", "he_htb", "it_isdt"]


def joined(graphs: list[Graph]) -> Graph:
    whole = Graph()
    for graph in graphs:
        shift = len(whole.tokens)
        whole.tokens += [Token(token.form, 0, 0) for token in graph.tokens]
        whole.multiword_tokens += [
            MultiwordToken(m.form, m.first + shift, m.last + shift) for m in graph.multiword_tokens
        ]
    return whole


def spans(texts: Iterable[str]) -> list[tuple[int, int]]:
    return end_to_end([without_spaces(text) for text in texts])


def scores(gold: list[Graph], predicted: list[Graph]) -> list[Counts]:
    sides = gold, predicted
    tokens = (spans(g.text[a:b] for g in side for a, b, _ in written_tokens(g)) for side in sides)
    first, second = map(joined, sides)
    words = Counts(len(first.tokens), len(second.tokens), len(align_words(first, second)))
    return [overlap(*tokens), words, overlap(*(spans(g.text for g in side) for side in sides))]


def microseconds_a_word(tokenizer: Tokenizer, gold: list[Graph]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        tokenizer.tokenize_many(graph.text for graph in gold)
        times.append(time.process_time() - start)
    return 1e6 * min(times) / sum(len(graph.tokens) for graph in gold)


def main() -> None:
    print("| Treebank | Tokeniser | Tokens | Words | Sentences | Training (s) | µs a word |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for name in TREEBANKS:
        folder = Path(os.environ["GRAPHPARSE_DATA"]) / "ud" / name
        split = "train" if (folder / "train.conllu.xz").exists() else "dev"
        train, gold = (list(graphparse.read(folder / f"{s}.conllu.xz")) for s in (split, "test"))
        start = time.process_time()
        learnt = Tokenizer.train(train)
        seconds = f"{time.process_time() - start:.1f}"
        del train  # Or the garbage collector's walks through it count as tokenising.
        document = "\n\n".join(running_text(gold)[0])
        for kind, tokenizer, cost in ("rules", Tokenizer(), ""), (f"from {split}", learnt, seconds):
            f1 = [f"{100 * c.f1:.2f}" for c in scores(gold, list(tokenizer.split(document)))]
            speed = f"{microseconds_a_word(tokenizer, gold):.1f}"
            print("|", " | ".join([name, kind, *f1, cost, speed]), "|", flush=True)


if __name__ == "__main__":
    main()
