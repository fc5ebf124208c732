"""Running the systems' plain functions as machine code."""

import functools
import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])


def compilable(function: Function) -> Function:
    """Let compiled code call `function`. Called from Python, it stays an ordinary function."""
    # These functions allocate nothing, and counting references to the state's arrays on every
    # call would take longer than their own work.
    register_jitable(_nrt=False, no_cfunc_wrapper=True)(function)
    return function


def inlined(function: Function) -> Function:
    """Like `compilable`, for a function whose body must become part of its caller."""
    register_jitable(inline="always", no_cfunc_wrapper=True)(function)
    return function


def compile_loop(loop: Function) -> Function:
    """Compile a loop that closes over a system's functions, and keep the result on disk.

    Numba's cache notices edits to the loop's own file only. Naming the loop after every source
    that can reach it gives each system, and each version of it, a cache file of its own.
    """
    digest = hashlib.sha256(_shared_sources())
    for callee in inspect.getclosurevars(loop).nonlocals.values():
        digest.update(callee.__qualname__.encode() + Path(inspect.getfile(callee)).read_bytes())
    loop.__qualname__ = f"{loop.__name__}_{digest.hexdigest()[:16]}"
    compiled: Function = numba.njit(cache=True, nogil=True, _nrt=False)(loop)
    return compiled


@functools.cache
def _shared_sources() -> bytes:
    return b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
