"""Connections to PostgreSQL that are cut if the server hangs, but not if a query is just slow.

libpq has no timeout for an answer, and the server's own cannot fire while it is stopped.
"""

import logging
import os
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Self
from weakref import WeakSet

import psycopg
from psycopg.pq import TransactionStatus

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_POLLS = 0.5
POLLS_BEFORE_A_PROBE = 4
SECONDS_FOR_A_PROBE = 3


class WatchedConnection(psycopg.Connection[Any]):
    # If set, the server ends a transaction left idle for longer, and so frees its locks.
    idle_transaction_seconds = 0

    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        connection = super().connect(conninfo, **options)
        brief: dict[str, Any] = options | {"connect_timeout": SECONDS_FOR_A_PROBE}
        _watchdog.watch(connection, partial(psycopg.connect, conninfo, **brief))
        if seconds := cls.idle_transaction_seconds:
            connection.execute(f"SET idle_in_transaction_session_timeout = '{seconds:d}s'")
        return connection


class Watchdog:
    """When a query has waited a while, see whether the server still takes a new connection."""

    def __init__(self) -> None:
        self.connections = WeakSet[WatchedConnection]()
        self.lock = threading.Lock()
        self.thread: threading.Thread | None = None

    def watch(self, connection: WatchedConnection, connect: Callable[[], Any]) -> None:
        with self.lock:
            self.connections.add(connection)
            self.connect = connect
            # It does not survive a fork.
            if not (self.thread and self.thread.is_alive()):
                self.thread = threading.Thread(target=self._run, name="postgres", daemon=True)
                self.thread.start()

    def _run(self) -> None:
        polls = Counter[WatchedConnection]()
        while True:
            time.sleep(SECONDS_BETWEEN_POLLS)
            polls = Counter({each: polls[each] + 1 for each in self._waiting()})
            if max(polls.values(), default=0) < POLLS_BEFORE_A_PROBE:
                continue
            if self._server_hangs():
                logger.warning("PostgreSQL hangs, and the queries that wait for it are cut")
                for connection in self._waiting():
                    _cut(connection)
            polls.clear()

    def _waiting(self) -> list[WatchedConnection]:
        with self.lock:
            connections = list(self.connections)
        return [it for it in connections if it.info.transaction_status == TransactionStatus.ACTIVE]

    def _server_hangs(self) -> bool:
        try:
            self.connect().close()
        except psycopg.Error as error:
            return isinstance(error, psycopg.errors.ConnectionTimeout)
        return False


def _cut(connection: WatchedConnection) -> None:
    # Not `close`, which would free what the waiting thread is using. That thread gets an error.
    with (
        suppress(OSError, psycopg.Error),
        socket.socket(fileno=os.dup(connection.fileno())) as link,
    ):
        link.shutdown(socket.SHUT_RDWR)


_watchdog = Watchdog()
