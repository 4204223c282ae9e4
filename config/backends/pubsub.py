"""The channel layer's connection to Redis, which recovers after Redis restarts.

The stock one raises while Redis is away, so no socket can open, and never says what it missed.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from redis import ConnectionError as RedisConnectionError
from redis import RedisError
from redis import TimeoutError as RedisTimeoutError
from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from .circuit_breaker import SECONDS_FOR_REDIS, breaker_of

logger = logging.getLogger(__name__)

SECONDS_OF_QUIET = 5
SECONDS_BETWEEN_TRIES = 0.5
# Each socket gets this once Redis is back, so as to read what it may have missed.
RESUMED = {"type": "layer.resumed"}


class Link:
    """One task owns the listening connection, and subscribes anew each time that it opens it."""

    def __init__(self, url: str, layer: Any) -> None:
        self.layer = layer
        self.pool = ConnectionPool.from_url(
            url,
            protocol=2,
            socket_connect_timeout=SECONDS_FOR_REDIS,
            socket_timeout=SECONDS_FOR_REDIS,
            # Once, for a connection that died with the last Redis.
            retry=Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError,)),
        )
        address = self.pool.connection_kwargs
        self.breaker = breaker_of(address.get("host", "localhost"), address.get("port", 6379))
        self.publisher, self.publishing = Redis.from_pool(self.pool), asyncio.Lock()
        self.names: set[str] = set()
        self.connection: AbstractConnection | None = None
        self.listener: asyncio.Task[None] | None = None
        self.has_tried = asyncio.Event()
        self.is_down = False

    async def publish(self, name: str, message: bytes) -> None:
        async with self.publishing:
            if self.is_down or self.breaker.is_tripped:
                return
            try:
                await self.publisher.publish(name, message)
            except RedisError as error:
                if isinstance(error, RedisTimeoutError):
                    self.breaker.trip()

    async def subscribe(self, name: str) -> None:
        if self.listener is None:
            self.listener = asyncio.create_task(self._keep_listening())
        await self.has_tried.wait()
        if name not in self.names:
            self.names.add(name)
            await self._send("SUBSCRIBE", name)

    async def unsubscribe(self, name: str) -> None:
        if name in self.names:
            self.names.remove(name)
            await self._send("UNSUBSCRIBE", name)

    async def flush(self) -> None:
        listener, self.listener = self.listener, None
        if listener:
            listener.cancel()
            await asyncio.wait([listener])
        self.names.clear()
        self.has_tried.clear()
        await self.publisher.aclose()

    async def _send(self, *command: str) -> None:
        # Sending would otherwise reconnect behind the listener's back, subscribed to nothing.
        if self.connection and self.connection.is_connected:
            with suppress(RedisError):
                await self.connection.send_command(*command)

    async def _keep_listening(self) -> None:
        while True:
            connection = self.pool.make_connection()  # type: ignore[no-untyped-call]
            try:
                await self._open(connection)
                await self._listen(connection)
            except Exception as error:
                if not self.is_down:
                    logger.warning("Redis is away, and pages will lag until it is back: %s", error)
                self.is_down = True
                self.has_tried.set()
            finally:
                self.connection = None
                await connection.disconnect(nowait=True)
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _open(self, connection: AbstractConnection) -> None:
        await connection.connect()  # type: ignore[no-untyped-call]
        self.connection = connection
        if self.names:
            await self._send("SUBSCRIBE", *self.names)
        self.has_tried.set()
        if self.is_down:
            self.is_down = False
            logger.info("Redis is back")
            for queue in self.layer.channels.values():
                queue.put_nowait(self.layer.channel_layer.serialize(RESUMED))

    async def _listen(self, connection: AbstractConnection) -> None:
        was_quiet, trips = False, self.breaker.trips
        while True:
            reply = await connection.read_response(timeout=SECONDS_OF_QUIET)
            if self.breaker.trips != trips:
                # This link may have outlived the hang, but what was sent meanwhile is lost.
                raise TimeoutError("it hung")
            if reply is None and was_quiet:
                raise TimeoutError("no answer to a ping")
            if was_quiet := reply is None:
                await self._send("PING")
            elif reply[0] == b"message":
                self._deliver(reply[1].decode(), reply[2])

    def _deliver(self, name: str, message: bytes) -> None:
        for channel in self.layer.groups.get(name, [name]):
            if queue := self.layer.channels.get(channel):
                queue.put_nowait(message)
