"""Choosing the device, the precision and the number of threads."""

import os
from collections.abc import Iterable

import torch

from graphparse.errors import GraphparseError
from graphparse.registry import suggestion

DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


def choose_device(name: str) -> torch.device:
    """The device called `name`; for `auto`, the machine's accelerator if it has one."""
    accelerator = torch.accelerator.current_accelerator(check_available=True)
    if name == "auto":
        return accelerator or torch.device("cpu")
    offer = ["auto", "cpu"]
    if accelerator:
        numbered = (f"{accelerator.type}:{i}" for i in range(torch.accelerator.device_count()))
        offer += [accelerator.type, *numbered]
    if name not in offer:
        raise GraphparseError(f"this machine has no device '{name}'; {suggestion(name, offer)}")
    return torch.device(name)


def choose_precision(name: str, device: torch.device, also: Iterable[str] = ()) -> str:
    """A key of `DTYPES`; for `auto`, bf16 if `device` has instructions for it, or else fp32.

    `also` are the other names that the caller takes, to suggest.
    """
    if name == "auto":
        if device.type == "cuda":
            return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp32"
        is_fast = device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
        return "bf16" if is_fast else "fp32"
    if name not in DTYPES:
        raise GraphparseError(
            f"unknown precision '{name}'; {suggestion(name, [*also, *DTYPES, 'auto'])}"
        )
    return name


def limit_kernel_caches() -> None:
    """Keep few of the CPU kernels that oneDNN compiles, unless the user has said otherwise.

    Nearly every batch has a new shape. Keeping a thousand of each kind, as is the default,
    fragments memory by gigabytes. This counts only before the process's first such kernel.
    """
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "128")
    os.environ.setdefault("LRU_CACHE_CAPACITY", "1")


def use_threads(threads: int | None) -> None:
    """Set how many threads torch uses in this process. None leaves its own choice."""
    if threads is not None:
        if threads < 1:
            raise GraphparseError(f"threads must be at least 1, not {threads}")
        torch.set_num_threads(threads)
