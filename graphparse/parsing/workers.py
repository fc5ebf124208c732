"""Threads that keep every core busy.

The networks run without the interpreter's lock, so threads are enough. Each works on its own
sentences with one core, while the caller's thread reads the next input and writes the last output.
"""

import contextlib
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import torch


@contextlib.contextmanager
def workers(count: int) -> Iterator[ThreadPoolExecutor]:
    """A pool of `count` threads in which torch starts no threads of its own."""
    usual, started = torch.get_num_threads(), threading.Barrier(count + 1)

    def start() -> None:
        torch.get_num_threads()  # A thread's first call takes up the process's setting.
        torch.set_num_threads(1)
        started.wait()

    pool = ThreadPoolExecutor(count, "graphparse")
    try:
        for _ in range(count):
            pool.submit(start)
        started.wait()
        torch.set_num_threads(usual)  # The default for threads that the program starts later.
        yield pool
    finally:
        started.abort()
        pool.shutdown(wait=False, cancel_futures=True)
