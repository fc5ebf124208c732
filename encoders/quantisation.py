"""Matrices as small integers with a scale for each row."""

import torch
from torch import Tensor


def quantise(matrix: Tensor, bits: int = 8) -> tuple[Tensor, Tensor]:
    """Integers, and the (rows, 1) scales to multiply them by."""
    scales = matrix.abs().amax(1, keepdim=True).clamp(min=1e-20) / (2 ** (bits - 1) - 1)
    return (matrix / scales).round_().to(torch.int8), scales
