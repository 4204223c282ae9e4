"""A page outside the games, without the browser. It asks what the real one's scripts ask."""

import asyncio
import gzip
import json
import random
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from benchmarks.load.pages import PATIENCE_SECONDS

QUIET_SECONDS = 20
SOCKET = "/ws/page/"
BUSY = 503
RESULT = "notice-line result"


@dataclass(frozen=True)
class Response:
    status: int
    headers: dict[str, str]
    text: str


async def get(url: str, path: str, session: str, method: str = "GET") -> Response:
    address = urlsplit(url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    try:
        lines = [f"{method} {path} HTTP/1.1", f"Host: {address.netloc}", "Connection: close"]
        lines += ["Accept-Encoding: gzip", f"Cookie: sessionid={session}"]
        writer.write("\r\n".join([*lines, "", ""]).encode())
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    if not head:
        raise ConnectionResetError
    status, *fields = head.decode().split("\r\n")
    found = {name.lower(): value for name, _, value in (it.partition(": ") for it in fields)}
    text = gzip.decompress(body) if body and "content-encoding" in found else body
    return Response(int(status.split()[1]), found, text.decode())


class Reader:
    def __init__(self, url: str, path: str, session: str, *, is_hidden: bool = False) -> None:
        self.url, self.path, self.session, self.is_hidden = url, path, session, is_hidden
        # The paths asked for, sockets included, and the parts subscribed to on each socket.
        self.requests: list[str] = []
        self.subscriptions: list[list[str]] = []
        self.busy_pages = 0
        # When it first showed a result, by `time.time`.
        self.told_at: float | None = None
        self.is_live = asyncio.Event()
        # The digest of each part's state, by address.
        self._parts: dict[str, str] = {}
        self._task: asyncio.Task[None] | None = None

    async def load(self) -> None:
        await self.close()
        while True:
            self.requests.append(self.path)
            response = await get(self.url, self.path, self.session)
            if response.status != BUSY:
                break
            self.busy_pages += 1
            await asyncio.sleep(int(response.headers["refresh"]))
        self._read(response.text)
        self._parts = dict(re.findall(r'data-part="(.*?)" data-state="(.*?)"', response.text))
        self._probe = re.findall(r'src="(.*?)news.js"', response.text)[0] + "socket.js"
        self._task = asyncio.create_task(self._keep_connected())
        await self.is_live.wait()

    async def close(self) -> None:
        self.is_live.clear()
        if task := self._task:
            task.cancel()
            await asyncio.wait([task])

    async def _keep_connected(self) -> None:
        failures = 0
        while True:
            with suppress(OSError, WebSocketException):
                if failures:
                    await get(self.url, self._probe, self.session, "HEAD")
                await self._converse(PATIENCE_SECONDS * min(2 + failures, 6))
            await asyncio.sleep(min(0.25 * 2**failures, 2) * (0.5 + random.random()))
            failures = min(failures + 1, 4)

    async def _converse(self, patience: float) -> None:
        self.requests.append(SOCKET)
        async with connect(
            self.url.replace("http", "ws", 1) + SOCKET,
            origin=Origin(self.url),
            additional_headers={"Cookie": f"sessionid={self.session}"},
            proxy=None,
            open_timeout=patience,
            ping_interval=None,
            close_timeout=1,
        ) as socket:
            await _next_message(socket, patience)
            parts = {"alerts": self._parts["alerts"]} if self.is_hidden else self._parts
            await socket.send(json.dumps({"parts": parts}))
            self.subscriptions.append(list(parts))
            self.is_live.set()
            while True:
                try:
                    text = await _next_message(socket, QUIET_SECONDS)
                except TimeoutError:
                    await socket.send('{"ping":true}')
                    text = await _next_message(socket, PATIENCE_SECONDS)
                for address, part in json.loads(text).get("parts", {}).items():
                    self._parts[address] = part["state"]
                    self._read(part["html"])

    def _read(self, text: str) -> None:
        if self.told_at is None and RESULT in text:
            self.told_at = time.time()


async def _next_message(socket: ClientConnection, seconds: float) -> str | bytes:
    # `wait_for` loses a cancellation that comes with a message, and the page would never close.
    async with asyncio.timeout(seconds):
        return await socket.recv()
