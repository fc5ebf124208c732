"""BERT and RoBERTa in 8-bit integers, for inference on a CPU without importing transformers."""

import itertools
import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import tokenizers
import torch
from torch import Tensor

from graphparse.encoders.int8 import Program
from graphparse.encoders.pieces import CASES, Cut, Pieces, Vocabulary
from graphparse.encoders.subword import VOCABULARY, SubwordEncoder
from graphparse.transition_systems.state import Integers

_ROBERTAS = {"roberta", "xlm-roberta", "camembert"}
_PROBED, _COMMON_PIECES = 64, 6000
_PIECES_A_PASS = 512  # Few enough for the activations to stay in the cache.


class Int8Bert(SubwordEncoder):
    """What a `HuggingFaceEncoder` saved in `folder` computes with `weights`, but faster.

    A pass has windows of one length only. Padding would change how attention's sums are rounded,
    and quantising would then blow that up until a sentence's graph depended on its neighbours.
    """

    def __init__(self, folder: Path, weights: Mapping[str, Tensor]) -> None:
        super().__init__()
        config = _config(folder)
        self.size, self.pieces = config["hidden_size"], _pieces(folder)
        words, positions, kinds = (
            weights[f"model.embeddings.{name}_embeddings.weight"].numpy()
            for name in ("word", "position", "token_type")
        )
        first = config["pad_token_id"] + 1 if config["model_type"] in _ROBERTAS else 0
        self._words, self._positions = words.copy(), positions[first:] + kinds[0]
        self._cases = weights["case.weight"].numpy()

        # The large columns are large for any text, so a rough pass over any pieces finds them.
        program, states = _layers(config, weights, None)
        program.apply("Concat", *states, axis=0)
        self._run = program.compile()
        opening, closing, _, _, width, _ = self.pieces.vocabulary
        some = np.linspace(0, min(len(words), _COMMON_PIECES) - 1, min(width, _PROBED), dtype=int)
        codes = np.array([[*opening, *some, *closing]]) * CASES
        spreads = self.encode(codes, np.ones_like(codes)).view(len(states), -1, self.size)
        spreads = spreads.square().mean(1).sqrt()
        self._run = _layers(config, weights, spreads)[0].compile()
        self.spread = spreads[-1]
        """The usual size of each column of the vectors."""

    @staticmethod
    def suits(folder: Path) -> bool:
        """Whether the encoder saved in `folder` has the architecture that is built here."""
        config = _config(folder)
        return (
            config["model_type"] in {"bert", *_ROBERTAS}
            and config["hidden_act"] == "gelu"
            and not config.get("is_decoder")
        )

    def passes(self, lengths: list[int]) -> list[list[int]]:
        passes = []
        order = sorted(range(len(lengths)), key=lengths.__getitem__)
        for length, alike in itertools.groupby(order, lengths.__getitem__):
            windows = list(alike)
            count = min(-(-len(windows) * length // _PIECES_A_PASS), len(windows))
            passes += [windows[first::count] for first in range(count)]
        return passes

    def encode(self, codes: Integers, mask: Integers) -> Tensor:
        ids, cases = divmod(codes, CASES)
        return self._run(self._words[ids] + self._cases[cases] + self._positions[: codes.shape[1]])


def _layers(
    config: dict[str, Any], weights: Mapping[str, Tensor], spreads: Tensor | None
) -> tuple[Program, list[str]]:
    """The program, and its normalised states in order. `spreads` has a row for each of those."""
    program = Program()
    apply = program.apply
    states: list[str] = []
    heads = config["num_attention_heads"]

    def parameters(name: str) -> tuple[Tensor, Tensor]:
        return weights[f"model.{name}.weight"], weights[f"model.{name}.bias"]

    def normalise(inputs: str, block: str) -> None:
        both = parameters(f"{block}.LayerNorm")
        states.append(apply("LayerNormalization", inputs, *both, epsilon=config["layer_norm_eps"]))

    def read_state(weight: Tensor) -> Any:
        spread = None if spreads is None else spreads[len(states) - 1]
        return program.product(states[-1], weight, spread)

    def add_to_state(product: Callable[[str, Tensor], str], inputs: str, block: str) -> None:
        weight, bias = parameters(f"{block}.dense")
        normalise(apply("Add", apply("Add", product(inputs, weight), bias), states[-1]), block)

    # States are matrices with a row for each piece, and only attention sees the windows.
    by_window, by_piece = apply("Shape", program.INPUT), np.array([-1, config["hidden_size"]])
    normalise(apply("Reshape", program.INPUT, by_piece), "embeddings")
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        parts = (parameters(f"{layer}.attention.self.{p}") for p in ("query", "key", "value"))
        weight, bias = map(torch.cat, zip(*parts, strict=True))
        views = apply("Split", apply("Add", read_state(weight), bias), axis=-1, num_outputs=3)
        views = [apply("Reshape", view, by_window) for view in views]
        mixed = apply("Attention", *views, q_num_heads=heads, kv_num_heads=heads)
        add_to_state(
            program.product, apply("Reshape", mixed, by_piece), f"{layer}.attention.output"
        )
        weight, bias = parameters(f"{layer}.intermediate.dense")
        wide = apply("BiasGelu", read_state(weight), bias)
        add_to_state(program.product_after_gelu, wide, f"{layer}.output")
    return program, states


def _config(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
    return config


def _pieces(folder: Path) -> Pieces:
    saved, tokenizer = folder / VOCABULARY, folder / "tokenizer.json"
    if saved.is_file() and tokenizer.is_file():
        return Pieces(_cutter(tokenizer), Vocabulary(**json.loads(saved.read_bytes())))
    # Model format 1, or a tokeniser that is written in Python.
    from graphparse.encoders.huggingface import HuggingFaceEncoder

    return HuggingFaceEncoder.load(folder).pieces


def _cutter(path: Path) -> Cut:
    try:
        tokenizer = tokenizers.Tokenizer.from_file(str(path))
    except Exception as error:  # The library raises nothing narrower.
        raise ValueError(f"{path.name}: {error}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True

    def cut(texts: list[str]) -> Iterable[Any]:
        encodings = tokenizer.encode_batch(texts, add_special_tokens=False)
        return ((encoding.ids, encoding.offsets) for encoding in encodings)

    return cut
