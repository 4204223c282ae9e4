"""A page outside the games, without the browser. It asks what the real one's scripts ask."""

import asyncio
import gzip
import html
import json
import random
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from benchmarks.load.pages import PATIENCE_SECONDS, Json

QUIET_SECONDS = 20
LEAST_GAPS = {"tables": 0.3, "mine": 0.3, "ranking": 2, "rounds": 1}
RESULT = "notice-line result"


@dataclass(frozen=True)
class Response:
    status: int
    headers: dict[str, str]
    text: str


async def get(url: str, path: str, session: str, *headers: str) -> Response:
    address = urlsplit(url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    try:
        lines = [f"GET {path} HTTP/1.1", f"Host: {address.netloc}", "Connection: close"]
        lines += ["Accept-Encoding: gzip", f"Cookie: sessionid={session}", *headers]
        writer.write("\r\n".join([*lines, "", ""]).encode())
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    if not head:
        raise ConnectionResetError
    status, *fields = head.decode().split("\r\n")
    found = {name.lower(): value for name, _, value in (it.partition(": ") for it in fields)}
    text = gzip.decompress(body) if "content-encoding" in found else body
    return Response(int(status.split()[1]), found, text.decode())


class Reader:
    def __init__(self, url: str, path: str, session: str, *, is_hidden: bool = False) -> None:
        self.url, self.path, self.session, self.is_hidden = url, path, session, is_hidden
        # The paths asked for, sockets included.
        self.requests: list[str] = []
        self.busy_pages = 0
        # When it first showed a result, by `time.time`.
        self.told_at: float | None = None
        self.is_live = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._parts: dict[str, str] = {}
        self._waiting: dict[str, bool] = {}
        self._fetching: dict[str, bool] = {}

    async def load(self) -> None:
        await self.close()
        self.requests.append(self.path)
        page = (await get(self.url, self.path, self.session)).text
        self._read(page)
        found = re.findall(r'hx-get="([^"]*)" hx-trigger="([^"]*)"', page)
        self._parts = {html.unescape(path): triggers for path, triggers in found}
        for path, triggers in self._parts.items():
            if every := re.search(r"every (\d+)s", triggers):
                self._start(self._poll(path, int(every[1])))
        self._start(self._keep_connected())
        await self.is_live.wait()

    async def close(self) -> None:
        self.is_live.clear()
        self._waiting.clear()
        self._fetching.clear()
        tasks, self._tasks = self._tasks, set()
        for task in tasks:
            task.cancel()
        if tasks:
            await asyncio.wait(tasks)

    @property
    def is_settled(self) -> bool:
        return not self._fetching

    def _start(self, work: object) -> None:
        task: asyncio.Task[None] = asyncio.create_task(work)  # type: ignore[arg-type]
        self._tasks.add(task)
        task.add_done_callback(lambda task: self._tasks.discard(task))

    async def _keep_connected(self) -> None:
        failures = 0
        while True:
            with suppress(OSError, WebSocketException):
                await self._converse(PATIENCE_SECONDS * min(2 + failures, 6))
            await asyncio.sleep(min(0.25 * 2**failures, 2) * (0.5 + random.random()))
            failures = min(failures + 1, 4)

    async def _converse(self, patience: float) -> None:
        self.requests.append("/ws/news/")
        async with connect(
            self.url.replace("http", "ws", 1) + "/ws/news/",
            origin=Origin(self.url),
            additional_headers={"Cookie": f"sessionid={self.session}"},
            proxy=None,
            open_timeout=patience,
            ping_interval=None,
            close_timeout=1,
        ) as socket:
            await asyncio.wait_for(socket.recv(), patience)
            for topic in LEAST_GAPS:
                if self.is_live.is_set() or topic != "rounds":
                    self._announce(topic)
            self.is_live.set()
            while True:
                try:
                    text = await asyncio.wait_for(socket.recv(), QUIET_SECONDS)
                except TimeoutError:
                    await socket.send('{"ping":true}')
                    text = await asyncio.wait_for(socket.recv(), PATIENCE_SECONDS)
                self._hear(json.loads(text))

    def _hear(self, message: Json) -> None:
        for topic in LEAST_GAPS:
            if message.get("news") in (topic, "all"):
                self._announce(topic)

    def _announce(self, topic: str) -> None:
        if topic in self._waiting:
            self._waiting[topic] = True
            return
        self._waiting[topic] = False
        for path, triggers in self._parts.items():
            if f"news:{topic}" in triggers:
                self._trigger(path)
        self._start(self._announce_again(topic))

    async def _announce_again(self, topic: str) -> None:
        await asyncio.sleep(LEAST_GAPS[topic])
        if self._waiting.pop(topic):
            self._announce(topic)

    async def _poll(self, path: str, seconds: int) -> None:
        while True:
            await asyncio.sleep(seconds)
            self._trigger(path)

    def _trigger(self, path: str) -> None:
        # htmx keeps one request in flight for an element, and one waiting.
        is_in_flight = path in self._fetching
        self._fetching[path] = is_in_flight
        if not is_in_flight:
            self._start(self._fetch(path))

    async def _fetch(self, path: str) -> None:
        self.requests.append(path)
        with suppress(OSError):
            self._read((await get(self.url, path, self.session, "HX-Request: true")).text)
        if self._fetching.pop(path):
            self._trigger(path)

    def _read(self, text: str) -> None:
        if self.told_at is None and RESULT in text:
            self.told_at = time.time()
