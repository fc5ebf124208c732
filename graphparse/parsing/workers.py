"""Threads that keep every core busy.

The networks run without the interpreter's lock, so threads are enough. Each works on its own
sentences with one core, while the caller's thread reads the next input and writes the last output.
"""

import contextlib
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import torch

_SWITCH_INTERVAL = 0.0005


@contextlib.contextmanager
def workers(count: int) -> Iterator[ThreadPoolExecutor]:
    """A pool of `count` threads in which torch starts no threads of its own."""
    usual, started = torch.get_num_threads(), threading.Barrier(count + 1)

    def start() -> None:
        torch.get_num_threads()  # A thread's first call takes up the process's setting.
        torch.set_num_threads(1)
        started.wait()

    pool, interval = ThreadPoolExecutor(count, "graphparse"), sys.getswitchinterval()
    # A worker needs the lock briefly and often, and by default waits 5 ms for it each time.
    sys.setswitchinterval(min(interval, _SWITCH_INTERVAL))
    try:
        for _ in range(count):
            pool.submit(start)
        started.wait()
        torch.set_num_threads(usual)  # The default for threads that the program starts later.
        yield pool
    finally:
        if interval > _SWITCH_INTERVAL:  # Otherwise another pool has set it, and will put it back.
            sys.setswitchinterval(interval)
        started.abort()
        pool.shutdown(wait=False, cancel_futures=True)
