"""The commands that have reached this process and are not yet handled.

A command is dated as it arrives, before any queue. Timeouts and closings wait for those that came
in time: see `heartbeat.has_handled`.
"""

import socket
import struct
import sys
import threading
from contextlib import suppress
from contextvars import ContextVar
from datetime import datetime, timedelta
from typing import Self

from django.utils import timezone

SECONDS_BETWEEN_TRIES = 0.05
# Linux's `tcp_info`, up to the milliseconds since data last came. They are counted in ticks.
_LAST_DATA_RECEIVED, _LONGEST_TICK_MS = struct.Struct("52xI"), 10

# The TCP connection that the current request or socket came by.
connection: ContextVar[socket.socket | None] = ContextVar("connection", default=None)
_lock = threading.Lock()
_unhandled: set["Arrival"] = set()
_read_until: datetime | None = None


class Arrival:
    def __init__(self) -> None:
        # Together, or `handled_until` could pass a command that is dated and not yet listed.
        with _lock:
            self.at = timezone.now() - time_unread()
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


def time_unread() -> timedelta:
    """Return how long the latest data waited for a process that was busy, if the system says."""
    if sys.platform == "linux" and (tcp := connection.get()):
        with suppress(OSError):
            info = tcp.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _LAST_DATA_RECEIVED.size)
            [milliseconds] = _LAST_DATA_RECEIVED.unpack(info)
            return timedelta(milliseconds=max(0, milliseconds - _LONGEST_TICK_MS))
    return timedelta()


def note_read_until(moment: datetime | None) -> None:
    """A web process has read all that reached it by then. None, once it takes no more."""
    global _read_until
    _read_until = moment


def handled_until() -> datetime:
    with _lock:
        now = timezone.now()
        return min([now, _read_until or now, *(arrival.at for arrival in _unhandled)])
