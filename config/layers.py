import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer

YEAR = 365 * 24 * 3600


class ThreadSafeLayer(InMemoryChannelLayer):
    """The in-memory layer, for senders that run in other threads than the sockets.

    The stock layer fills asyncio queues from the sender's thread, which wakes nobody.
    """

    def __init__(self, **options: Any) -> None:
        # Sockets leave their groups as they close; a page left open must not fall silent.
        super().__init__(**{"group_expiry": YEAR, **options})
        self.sockets_loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self.sockets_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        loop = self.sockets_loop
        if loop is asyncio.get_running_loop():
            await super().group_send(group, message)
        elif loop is not None and loop.is_running():
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), loop)
