import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Any, Self

from games.arrivals import Arrival
from games.protocol import LONGEST_MESSAGE

from .base import PlayerConsumer

Event = dict[str, Any]
# Beyond this, the rest wait undated in the network's buffers.
MOST_WAITING = 200


class Inbox:
    """Read a socket ahead of its consumer, so as to date a message even while that is busy."""

    def __init__(self, receive: Callable[[], Awaitable[Event]]) -> None:
        self.events: asyncio.Queue[Event] = asyncio.Queue(MOST_WAITING)
        self.arrivals: list[Arrival] = []
        self.reading = asyncio.create_task(self._read(receive))

    def note_handled(self) -> None:
        """The oldest message has been dealt with."""
        self.arrivals.pop(0).note_handled()

    async def _read(self, receive: Callable[[], Awaitable[Event]]) -> None:
        while (event := await receive())["type"] != "websocket.disconnect":
            if event["type"] == "websocket.receive":
                self.arrivals.append(Arrival())
                # Keep no more than it takes to refuse one that is too long, or is not text.
                event = {
                    "type": event["type"],
                    "text": (event.get("text") or "")[: LONGEST_MESSAGE + 1],
                }
            await self.events.put(event)
        await self.events.put(event)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.reading.cancel()
        # Or its traceback would keep the socket in memory.
        del self.reading
        while self.arrivals:
            self.note_handled()


class DatingConsumer(PlayerConsumer):
    """A socket whose commands race a clock."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with Inbox(receive) as self.inbox:
            await super().__call__(scope, self.inbox.events.get, send)

    async def websocket_receive(self, message: Any) -> None:
        try:
            await super().websocket_receive(message)
        finally:
            self.inbox.note_handled()

    @property
    def arrived_at(self) -> datetime:
        """When the message that is being handled reached the site."""
        return self.inbox.arrivals[0].at
