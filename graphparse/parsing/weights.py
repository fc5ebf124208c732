"""The file of a model's weights, whole or quantised."""

from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor, nn
from xopen import xopen

from graphparse.encoders.quantisation import quantise
from graphparse.errors import FormatError
from graphparse.parsing.folders import QUANTISED_WEIGHTS, WEIGHTS

_SCALES = ":scales"
_SMALLEST_QUANTISED = 8192
_LARGEST_UNPACKED = 4 << 30


def write_weights(model: nn.Module, folder: Path, quantised: bool) -> None:
    """All weights share one file, so replacing it switches from one epoch to the next."""
    tensors = {name: value.cpu().contiguous().clone() for name, value in model.state_dict().items()}
    if quantised:
        # Tables are only looked up, and never rounded a second time, so they can spare a bit.
        tables = {f"{n}.weight" for n, m in model.named_modules() if isinstance(m, nn.Embedding)}
        for name, value in list(tensors.items()):
            is_large = value.dim() == 2 and value.numel() >= _SMALLEST_QUANTISED
            if is_large and value.is_floating_point():
                tensors[name], tensors[name + _SCALES] = quantise(value, 7 if name in tables else 8)
    with xopen(folder / (QUANTISED_WEIGHTS if quantised else WEIGHTS), "wb", 6, 0) as file:
        file.write(safetensors.torch.save(tensors))


def read_weights(folder: Path, quantised: bool) -> dict[str, Tensor]:
    """The tensors that `write_weights` stored, with quantised ones as floats again."""
    if not quantised:
        return safetensors.torch.load_file(folder / WEIGHTS)
    content = bytearray()
    try:
        with xopen(folder / QUANTISED_WEIGHTS, "rb", threads=0) as file:
            while len(content) <= _LARGEST_UNPACKED and (block := file.read(1 << 24)):
                content += block
    except Exception as error:  # Each decompressor has errors of its own.
        raise ValueError(f"{QUANTISED_WEIGHTS}: {error}") from error
    if len(content) > _LARGEST_UNPACKED:
        raise FormatError("its weights unpack to more than 4 GiB", str(folder))
    tensors = safetensors.torch.load(bytes(content))
    for name in [name for name in tensors if name + _SCALES in tensors]:
        tensors[name] = tensors[name].to(torch.float32).mul_(tensors.pop(name + _SCALES))
    return tensors
