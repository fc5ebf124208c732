"""Time parsing from file to file against the encoder's bare forward pass on the same sentences.

Usage: python experiments/benchmark_parsing.py MODEL INPUT [MODEL INPUT ...]

The bare pass is the Hugging Face model alone, on pieces that are already tokenised, sorted by
length and padded, at the quickest of several batch sizes. Each time is the best of three rounds,
and each round parses with a freshly loaded model that has seen only a few other sentences.
"""

import gc
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import torch

import graphparse
from graphparse.converters import native_format
from graphparse.corpora import locate
from graphparse.encoders.windows import length_groups
from graphparse.parsing.hardware import DTYPES
from graphparse.parsing.model import Model

ROUNDS = 3
BATCH_PIECES = (1024, 2048, 4096)


def seconds(job: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - started


def padded_batches(encoder, sentences: list[list[str]], budget: int) -> list:
    tokenizer = encoder.tokenizer
    pieces = tokenizer(sentences, is_split_into_words=True, truncation=True)["input_ids"]
    groups = length_groups([len(ids) for ids in pieces], budget)
    batches = ({"input_ids": [pieces[index] for index in group]} for group in groups)
    return [tokenizer.pad(batch, return_tensors="pt") for batch in batches]


@torch.inference_mode()
def bare_pass(encoder, batches: list) -> None:
    for batch in batches:
        encoder.model(**batch)


def parse_file(parser: graphparse.Parser, source: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        format = native_format(parser.frameworks[0])
        graphparse.write(parser.parse_many(graphparse.read(source)), Path(folder, "out"), format)


def row(model: str, source: Path, precision: str) -> str:
    parser = graphparse.load(model, device="cpu", precision=precision)
    parsed = parser.parse_many(graphparse.read(source))
    sentences = [[token.form for token in graph.tokens] for graph in parsed if graph.tokens]
    encoder = Model.load(Path(model)).to(DTYPES[precision]).encoder  # With torch's own layers.
    batchings = [padded_batches(encoder, sentences, budget) for budget in BATCH_PIECES]
    batches = min(batchings, key=lambda batches: seconds(bare_pass, encoder, batches))
    bare, whole = [], []
    for _ in range(ROUNDS):
        gc.collect()
        bare.append(seconds(bare_pass, encoder, batches))
        parser = graphparse.load(model, device="cpu", precision=precision)
        parser.parse("A first sentence loads the compiled code.")
        gc.collect()
        whole.append(seconds(parse_file, parser, source))
    words = sum(map(len, sentences))
    times = f"{min(bare):.2f} | {min(whole):.2f} | {min(whole) / min(bare):.2f}"
    speed = f"{words / min(whole):,.0f}"
    return f"| {parser.frameworks[0]} | {words:,} | {precision} | {times} | {speed} |"


if __name__ == "__main__":
    print("| Framework | Words | Precision | Bare pass (s) | Parse (s) | Ratio | Words a second |")
    print("|---|--:|---|--:|--:|--:|--:|")
    for model, source in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
        for precision in ("fp32", "bf16"):
            print(row(model, locate(source), precision), flush=True)
