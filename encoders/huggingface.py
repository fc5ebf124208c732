"""Any BERT-style model of Hugging Face as an encoder of words."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.initialization import no_init_weights

from graphparse.encoders.base import Encoder
from graphparse.encoders.windows import Window, length_groups, windows
from graphparse.errors import GraphparseError

_MAX_PIECES_A_WORD = 16
_MAX_WINDOW = 512
_CACHED_WORDS = 50_000
_PIECES_A_CPU_PASS = 1024  # More is no faster, and mixes lengths, which means padding.
_PIECES_A_PASS = 32_768
_CASES = 4
# Left to a model's files, the choice of attention could name code to download too.
_NO_CODE: dict[str, Any] = {"trust_remote_code": False, "attn_implementation": None}

Integers = NDArray[np.int64]


class HuggingFaceEncoder(Encoder):
    """A word's vector is the mean of its pieces' vectors in the model's last layer.

    Each piece's embedding is told the word's case, which an uncased model would not see.
    """

    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__()
        self.model, self.tokenizer = model, tokenizer
        self.size = model.config.hidden_size
        self.case = nn.Embedding(_CASES, model.get_input_embeddings().weight.shape[1])
        nn.init.zeros_(self.case.weight)

        framed = tokenizer("a", return_special_tokens_mask=True)
        inside = [i for i, special in enumerate(framed["special_tokens_mask"]) if not special]
        self._opening = framed["input_ids"][: inside[0]]
        self._closing = framed["input_ids"][inside[-1] + 1 :]
        # RoBERTa and its kin leave their first two positions unused.
        positions = getattr(model.config, "max_position_embeddings", _MAX_WINDOW) - 2
        longest = min(positions, tokenizer.model_max_length, _MAX_WINDOW)
        self._width = longest - len(self._opening) - len(self._closing)
        self._codes: dict[str, list[int]] = {}

    @classmethod
    def create(cls, name: str) -> Self:
        try:
            tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            model = AutoModel.from_pretrained(name, dtype=torch.float32, **_NO_CODE)
        except (OSError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise GraphparseError(f"cannot load the encoder '{name}': {cause}") from error
        return cls(model, tokenizer)

    @classmethod
    def load(cls, folder: Path) -> Self:
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        with no_init_weights():
            model = AutoModel.from_config(config, **_NO_CODE)  # type: ignore[no-untyped-call]
        return cls(model, AutoTokenizer.from_pretrained(folder, trust_remote_code=False))

    def save(self, folder: Path) -> None:
        self.model.config.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def freeze_embeddings(self) -> None:
        self.model.get_input_embeddings().requires_grad_(False)

    def lengths(self, sentences: Sequence[Sequence[str]]) -> list[int]:
        codes, frame = self._codes_of(sentences), len(self._opening) + len(self._closing)
        return [frame + sum(len(codes[word]) for word in words) for words in sentences]

    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        known = self._codes_of(sentences)
        word_codes = [known[word] for words in sentences for word in words]
        codes = np.fromiter(itertools.chain.from_iterable(word_codes), np.int64)
        word_starts = np.cumsum([0, *map(len, word_codes)])
        bounds = word_starts[np.cumsum([0, *map(len, sentences)])].tolist()
        spans = [w for span in itertools.pairwise(bounds) for w in windows(*span, self._width)]

        device = self.case.weight.device
        is_small = device.type == "cpu" and not self.training  # Training has chosen its batch.
        budget = _PIECES_A_CPU_PASS if is_small else _PIECES_A_PASS
        groups = length_groups([span.end - span.start + 2 for span in spans], budget)
        passes = [self._encode([spans[index] for index in group], codes) for group in groups]
        vectors, pieces = zip(*passes, strict=True)
        rows = torch.as_tensor(np.concatenate(pieces).argsort(), device=device)
        starts = torch.as_tensor(word_starts[:-1], device=device)
        return nn.functional.embedding_bag(rows, torch.cat(vectors), starts, mode="mean")

    def _encode(self, group: list[Window], codes: Integers) -> tuple[Tensor, Integers]:
        """The vectors that the windows keep, and the number of the piece that each belongs to."""
        start, end, keep_start, keep_end = np.array(group).T[:, :, None]  # Each (windows, 1).
        opening, closing = len(self._opening), len(self._closing)
        pieces = start + np.arange(-opening, (end - start).max() + closing)  # (windows, length)
        padding = (self.tokenizer.pad_token_id or 0) * _CASES
        inputs = np.where(pieces < end, codes.take(pieces, mode="clip"), padding)
        inputs[:, :opening] = np.array(self._opening) * _CASES
        for offset, special in enumerate(self._closing):
            inputs[pieces == end + offset] = special * _CASES

        device = self.case.weight.device
        ids, cases = (torch.as_tensor(part, device=device) for part in np.divmod(inputs, _CASES))
        hidden = self.model(
            inputs_embeds=self.model.get_input_embeddings()(ids) + self.case(cases),
            attention_mask=torch.as_tensor(pieces < end + closing, device=device).long(),
        ).last_hidden_state
        kept = np.flatnonzero((keep_start <= pieces) & (pieces < keep_end))
        vectors = hidden.flatten(0, 1).index_select(0, torch.as_tensor(kept, device=device))
        return vectors, pieces.take(kept)

    def _codes_of(self, sentences: Sequence[Sequence[str]]) -> dict[str, list[int]]:
        """For each word at least, its pieces: each one's id and the word's case in one number."""
        if len(self._codes) > _CACHED_WORDS:
            self._codes = {}
        codes = self._codes
        if new := list({word for words in sentences for word in words if word not in codes}):
            encoded = self.tokenizer(
                [f" {word}" for word in new],  # A byte-level tokeniser marks a word by its space.
                add_special_tokens=False,
                split_special_tokens=True,
                return_attention_mask=False,
                return_token_type_ids=False,
                verbose=False,
            )
            half = _MAX_PIECES_A_WORD // 2
            for word, ids in zip(new, encoded["input_ids"], strict=True):
                ids = ids[:half] + ids[half:][-half:] or [self.tokenizer.unk_token_id or 0]
                case = _case_of(word)
                codes[word] = [piece * _CASES + case for piece in ids]
        return codes


def _case_of(word: str) -> int:
    """0 for no capital, 1 for an initial one, 2 for all capitals, 3 for a mixture."""
    if word == word.lower():
        return 0
    return 1 if word.istitle() else 2 if word.isupper() else 3
