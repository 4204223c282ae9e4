"""Channel layers that any thread can send to, through `publish`, without an event loop."""

import asyncio
import time
from contextlib import suppress
from typing import Any
from uuid import uuid4

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry

from .circuit_breaker import ConnectionPool
from .pubsub import Link


class ThreadSafeLayer(InMemoryChannelLayer):
    """The stock layer fills asyncio queues from the sender's thread, which wakes nobody.

    It also copies a message for each socket. Here they share it, so none may change it.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.sockets_loop: asyncio.AbstractEventLoop | None = None

    def publish(self, group: str, message: dict[str, Any]) -> None:
        if (loop := self.sockets_loop) and loop.is_running():
            loop.call_soon_threadsafe(self._deliver, group, message)

    async def new_channel(self, prefix: str = "specific.") -> str:
        # The stock names come from `random`: any library that seeds it would mix two sockets up.
        return f"{prefix}.inmemory!{uuid4().hex}"

    async def group_add(self, group: str, channel: str) -> None:
        self.sockets_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self.sockets_loop is asyncio.get_running_loop():
            self._deliver(group, message)
        else:
            self.publish(group, message)

    async def delete_channel(self, channel: str) -> None:
        self.channels.pop(channel, None)

    def _deliver(self, group: str, message: dict[str, Any]) -> None:
        for channel in self.groups.get(group, ()):
            if channel not in self.channels:
                self.channels[channel] = asyncio.Queue(self.capacity)
            with suppress(asyncio.QueueFull):
                self.channels[channel].put_nowait((time.time() + self.expiry, message))

    def _clean_expired(self) -> None:
        """Expire nothing, since sockets leave their groups as they close.

        The stock layer goes by the machine's clock, so a leap would silence every open page.
        """


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """From a thread, the stock layer makes an event loop and a connection for each message.

    Pub/sub, since channels-redis's other layer drops sockets that stay idle for five seconds.
    """

    def __init__(self, *, url: str) -> None:
        # Pub/sub ignores database numbers, which are how two sites share one Redis.
        prefix = f"veillee{parse_url(url).get('db', 0)}"  # type: ignore[no-untyped-call]
        super().__init__(hosts=[url], prefix=prefix)
        self.url, self.group_prefix = url, f"{prefix}__group__"
        # One retry, for a connection that died with the last Redis.
        self.publisher = Redis.from_pool(ConnectionPool.from_url(url, retry=Retry(NoBackoff(), 1)))

    def publish(self, group: str, message: dict[str, Any]) -> None:
        # Sockets read everything again once Redis is back.
        with suppress(RedisError):
            self.publisher.publish(self.group_prefix + group, self.serialize(message))

    async def delete_channel(self, channel: str) -> None:
        """The stock layer keeps for ever a channel whose socket ended as a message came."""
        layer = self._get_layer()
        layer.channels.pop(channel, None)
        await layer._get_shard(channel).unsubscribe(channel)

    def _get_layer(self) -> Any:
        # channels-redis keeps one for each event loop, and has no setting for its connections.
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], Link):
            layer._shards = [Link(self.url, layer)]
        return layer
