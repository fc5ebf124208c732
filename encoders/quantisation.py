"""Matrices as 8-bit integers with a scale for each row."""

import torch
from torch import Tensor


def quantise(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Integers and (rows, 1) scales. Quantising their product gives the same integers again."""
    scales = matrix.abs().amax(1, keepdim=True).clamp(min=1e-20) / 127
    return (matrix / scales).round_().to(torch.int8), scales
