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

# One each for bots, advice and analysis. A child starts only when the others are busy.
SHARED_CHILDREN = 3


class _Children:
    def __init__(self, count: int) -> None:
        self.count = count
        self.pool: ProcessPoolExecutor | None = None

    def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if (pool := self.pool) is None:
            return function(*args, **kwargs)
        try:
            return pool.submit(function, *args, **kwargs).result()
        except BrokenProcessPool:
            # The child was killed. A sweep will ask for this work again.
            if self.pool is pool:
                self.start()
            raise

    def start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pool = ProcessPoolExecutor(self.count, context, _follow_parent)

    def stop(self) -> None:
        pool, self.pool = self.pool, None
        if pool:
            pool.shutdown(cancel_futures=True)


_shared, _apart = _Children(SHARED_CHILDREN), _Children(1)


def run(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call an engine's function: in a child under `serve` and `worker`, otherwise directly."""
    return _shared.run(function, *args, **kwargs)


def run_apart(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For the slow bot. In the quick ones' child, it would leave them one that has no words yet."""
    return _apart.run(function, *args, **kwargs)


@contextmanager
def child_processes() -> Iterator[None]:
    _shared.start()
    _apart.start()
    try:
        yield
    finally:
        _shared.stop()
        _apart.stop()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
