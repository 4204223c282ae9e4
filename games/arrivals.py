"""The commands that have reached this process and are not yet handled.

A command is dated as it arrives, before any queue. Timeouts and closings wait for those that came
in time: see `heartbeat.has_handled`.
"""

import threading
from datetime import datetime
from typing import Self

from django.utils import timezone

SECONDS_BETWEEN_TRIES = 0.05

_lock = threading.Lock()
_unhandled: set["Arrival"] = set()


class Arrival:
    def __init__(self) -> None:
        # Together, or `handled_until` could pass a command that is dated and not yet listed.
        with _lock:
            self.at = timezone.now()
            _unhandled.add(self)

    def note_handled(self) -> None:
        with _lock:
            _unhandled.discard(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.note_handled()


class OutOfOrder(Exception):
    """A command came after a deadline, and one that came before may still be waiting. Try again."""


def handled_until() -> datetime:
    with _lock:
        return min((arrival.at for arrival in _unhandled), default=timezone.now())
