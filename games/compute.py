"""Heavy, pure work. In the web process, even one busy thread would slow every move."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_pool: ProcessPoolExecutor | None = None


def run(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call an engine's function: in a child under `serve` and `worker`, otherwise directly."""
    global _pool
    if (pool := _pool) is None:
        return function(*args, **kwargs)
    try:
        return pool.submit(function, *args, **kwargs).result()
    except BrokenProcessPool:
        # The child was killed. A sweep will ask for this work again.
        if _pool is pool:
            _pool = _new_pool()
        raise


@contextmanager
def child_processes() -> Iterator[None]:
    global _pool
    _pool = _new_pool()
    try:
        yield
    finally:
        pool, _pool = _pool, None
        pool.shutdown(cancel_futures=True)


def _new_pool() -> ProcessPoolExecutor:
    # One each for bots, simulations, advice and analysis. One starts when the others are busy.
    return ProcessPoolExecutor(4, multiprocessing.get_context("spawn"), _follow_parent)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
