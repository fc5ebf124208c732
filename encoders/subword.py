"""What encoders share that read subword pieces."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from graphparse.encoders.base import Encoder
from graphparse.encoders.pieces import Pieces
from graphparse.transition_systems.state import Integers

VOCABULARY = "pieces.json"


class SubwordEncoder(Encoder):
    """A word's vector is the mean of its pieces' vectors in the model's last layer."""

    pieces: Pieces

    @abstractmethod
    def passes(self, lengths: list[int]) -> list[list[int]]:
        """The windows, of these lengths, that go through the model together."""

    @abstractmethod
    def encode(self, codes: Integers, mask: Integers) -> Tensor:
        """(windows * length, size), for codes and a mask that is 0 at padding."""

    def lengths(self, sentences: Sequence[Sequence[str]]) -> list[int]:
        return self.pieces.lengths(sentences)

    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        codes, windows, pieces, starts = self.pieces.lay_out(sentences)
        rows, passes, count = np.empty(len(codes), np.int64), [], 0
        for group in self.passes([w.end - w.start + self.pieces.frame for w in windows]):
            inputs, mask, kept, owners = self.pieces.inputs([windows[i] for i in group], codes)
            passes.append(self.encode(inputs, mask))
            rows[owners] = count + kept
            count += inputs.size
        vectors = torch.cat(passes)
        sizes = np.diff(starts, append=len(pieces))
        indices, offsets, shares = (
            torch.as_tensor(array, device=vectors.device)
            for array in (rows[pieces], starts, np.repeat(1 / sizes, sizes))
        )
        # A weighted sum has a fast kernel, and a mean has none.
        return nn.functional.embedding_bag(
            indices, vectors, offsets, mode="sum", per_sample_weights=shares.to(vectors.dtype)
        )
