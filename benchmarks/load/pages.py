"""A game's page without the browser. It pings, reconnects and resends as the real one does."""

import asyncio
import hashlib
import json
import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.typing import Origin

Json = dict[str, Any]

QUIET_SECONDS, PATIENCE_SECONDS = 4, 3
NOT_WELCOME = 4001
# The digest of a part that is empty.
NO_ALERTS = hashlib.blake2s(b"None", digest_size=8).hexdigest()


class TurnedAway(Exception):
    pass


class Page:
    def __init__(self, urls: Sequence[str], path: str, session: str, *, pings: bool = True) -> None:
        """It tries the first address, then the next after each failure, as a proxy would."""
        self.urls, self.path, self.session = urls, path, session
        self.quiet_seconds = QUIET_SECONDS if pings else None
        self.view: Json = {"number": -1}
        # When the view last moved on, by `time.perf_counter`.
        self.moved_at = 0.0
        self.connections = 0
        # The web process that it last reached.
        self.url = ""
        self.refusals: list[Json] = []
        self.socket: ClientConnection | None = None
        self._outbox: Json | None = None
        self._heard = asyncio.Event()
        self._task = asyncio.create_task(self._keep_connected())
        self._task.add_done_callback(lambda task: self._heard.set())

    @property
    def is_connected(self) -> bool:
        return self.socket is not None

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            if self._task.done():
                self._task.result()
            self._heard.clear()
            await self._heard.wait()

    async def reach(self, number: int) -> None:
        await self.until(lambda: self.view["number"] >= number)

    async def play(self, command: str) -> bool:
        """Send the next move until the site answers. Return whether it was acknowledged."""
        before, refused = self.view, len(self.refusals)
        self._outbox = {"number": before["number"] + 1, "commands": [command]}
        with suppress(ConnectionClosed):
            await self._flush()
        await self.until(lambda: self._outbox is None)
        # A timeout may have taken the move's number.
        is_in_time = self.view.get("timeouts") == before.get("timeouts")
        return is_in_time and len(self.refusals) == refused

    async def close(self) -> None:
        self._task.cancel()
        # To await it and ignore CancelledError would ignore the caller's own cancellation too.
        await asyncio.wait([self._task])

    async def _keep_connected(self) -> None:
        failures = tries = 0
        while True:
            url = self.urls[tries % len(self.urls)]
            try:
                await self._converse(url, PATIENCE_SECONDS * min(2 + failures, 6))
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == NOT_WELCOME:
                    raise TurnedAway(self.path, self.refusals[-1:]) from None
            except (OSError, WebSocketException):
                pass
            finally:
                failures, self.socket = 0 if self.socket else failures, None
            await asyncio.sleep(min(0.25 * 2 ** min(failures, 3), 2) * (0.5 + random.random()))
            failures, tries = failures + 1, tries + 1

    async def _converse(self, url: str, patience: float) -> None:
        async with connect(
            url.replace("http", "ws", 1) + self.path,
            origin=Origin(url),
            additional_headers={"Cookie": f"sessionid={self.session}"},
            proxy=None,
            open_timeout=patience,
            ping_interval=None,
            close_timeout=1,
        ) as socket:
            self._hear(first := await _next_message(socket, patience))
            self.socket, self.url, self.connections = socket, url, self.connections + 1
            if self.quiet_seconds:
                await socket.send(json.dumps({"parts": {f"alerts:{self.view['code']}": NO_ALERTS}}))
                if self._must_say_shown(first):
                    await socket.send('{"shown":true}')
            await self._flush()
            while True:
                try:
                    message = await _next_message(socket, self.quiet_seconds)
                    self._hear(message)
                    if self.quiet_seconds and self._must_say_shown(message):
                        await socket.send('{"shown":true}')
                except TimeoutError:
                    await socket.send('{"ping":true}')
                    self._hear(await _next_message(socket, PATIENCE_SECONDS))

    async def _flush(self) -> None:
        if self.socket and self._outbox:
            await self.socket.send(json.dumps(self._outbox))

    def _must_say_shown(self, message: Json) -> bool:
        view = message.get("view")
        return view is not None and (view["is_over"] or view["seats"][view["seat"]]["is_awaited"])

    def _hear(self, message: Json) -> None:
        if view := message.get("view"):
            if view["number"] > self.view["number"]:
                self.moved_at = time.perf_counter()
            self.view = view
            if self._outbox and view["number"] >= self._outbox["number"]:
                self._outbox = None
        if (refusal := message.get("refusal")) and refusal["code"] != "repeated":
            self.refusals.append(refusal)
            if self._outbox and self._outbox["number"] == refusal.get("number"):
                self._outbox = None
        self._heard.set()


async def _next_message(socket: ClientConnection, seconds: float | None) -> Json:
    async with asyncio.timeout(seconds):
        message: Json = json.loads(await socket.recv())
    return message
