"""Connections to Redis that fail at once while it hangs, instead of each waiting its timeout.

The cache, the broker and the channel layer share one breaker, so a process waits only once.
"""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, Self

import redis

logger = logging.getLogger(__name__)

SECONDS_FOR_REDIS = 2


class Breaker:
    """Trips on a timeout. A thread of its own then waits for Redis, so that no move has to."""

    def __init__(self, host: str, port: int) -> None:
        self.address = host, port
        self.trips = 0
        self._tripped = threading.Lock()

    @property
    def is_tripped(self) -> bool:
        return self._tripped.locked()

    def trip(self) -> None:
        if self._tripped.acquire(blocking=False):
            self.trips += 1
            logger.warning("Redis hangs, and will be left alone until it answers")
            threading.Thread(target=self._reset_when_it_answers, daemon=True).start()

    def _reset_when_it_answers(self) -> None:
        while self._hangs():
            pass
        self._tripped.release()

    def _hangs(self) -> bool:
        # Any answer will do, even a refusal for want of a password or of TLS.
        try:
            with socket.create_connection(self.address, SECONDS_FOR_REDIS) as link:
                link.sendall(b"PING\r\n")
                link.recv(1)
        except OSError as error:
            return isinstance(error, TimeoutError)
        return False


@cache
def breaker_of(host: str, port: int) -> Breaker:
    return Breaker(host, port)


class Connection(redis.Connection):
    def connect(self) -> None:
        with self._guarded():
            super().connect()  # type: ignore[no-untyped-call]

    def send_packed_command(self, *args: Any, **kwargs: Any) -> None:
        with self._guarded():
            super().send_packed_command(*args, **kwargs)  # type: ignore[no-untyped-call]

    def read_response(self, *args: Any, **kwargs: Any) -> Any:
        # Never refused: an answer left unread would be taken for that of the next command.
        try:
            return super().read_response(*args, **kwargs)
        except redis.TimeoutError:
            breaker_of(self.host, self.port).trip()
            raise

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        breaker = breaker_of(self.host, self.port)
        if breaker.is_tripped:
            raise redis.ConnectionError("Redis hangs")
        try:
            yield
        except redis.TimeoutError:
            breaker.trip()
            raise


class SSLConnection(Connection, redis.SSLConnection):
    pass


class ConnectionPool(redis.ConnectionPool):
    @classmethod
    def from_url(cls, url: str, **options: Any) -> Self:
        return super().from_url(
            url,
            connection_class=SSLConnection if url.startswith("rediss:") else Connection,
            socket_connect_timeout=SECONDS_FOR_REDIS,
            socket_timeout=SECONDS_FOR_REDIS,
            **options,
        )
