"""Moves come first: while one is being played, the threads that draw pages pause.

Python runs one thread at a time, so a move would otherwise share its core with each of them.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

from django.db import connection

P = ParamSpec("P")
T = TypeVar("T")

# When moves never stop, pages still get a fifth of the time.
LONGEST_PAUSE, SECONDS_AFTER_A_LONG_PAUSE = 0.04, 0.01

_changed = threading.Condition()
_moves_under_way = 0
_thread = threading.local()


@contextmanager
def urgent() -> Iterator[None]:
    global _moves_under_way
    with _changed:
        _moves_under_way += 1
    try:
        yield
    finally:
        with _changed:
            _moves_under_way -= 1
            if not _moves_under_way:
                _changed.notify_all()


def give_way() -> None:
    # A move may be waiting for this transaction's locks.
    if not _moves_under_way or connection.in_atomic_block:
        return
    if time.monotonic() >= getattr(_thread, "runs_until", 0):
        with _changed:
            if not _changed.wait_for(lambda: not _moves_under_way, LONGEST_PAUSE):
                _thread.runs_until = time.monotonic() + SECONDS_AFTER_A_LONG_PAUSE


class YieldingExecutor(ThreadPoolExecutor):
    """Its threads give way before each read of the database."""

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        def run() -> T:
            with connection.execute_wrapper(_give_way_first):
                return fn(*args, **kwargs)

        return super().submit(run)


def _give_way_first(execute: Callable[..., Any], sql: str, *args: Any) -> Any:
    if sql.startswith("SELECT"):
        give_way()
    return execute(sql, *args)
