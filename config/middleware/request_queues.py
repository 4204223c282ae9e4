"""Run requests on a fixed number of threads, moves apart, and turn away what cannot wait.

Django alone starts a thread and a connection for each request, however many there are.
"""

import asyncio
import re
from collections import deque
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.conf import settings

from games.arrivals import Arrival
from games.priority import YieldingExecutor, urgent

from .busy import send_busy

API_MOVE = re.compile(r"/api/v1/(games|duplicate/rooms)/[^/]+/moves/")
# A game's page must open while its clock runs, and staff's pages may be slow.
AHEAD_OF_PAGES = re.compile(
    r"(/api/v1)?/games/(?!mine/)[^/]+/|(/api/v1)?/duplicate(/rooms)?/\w{10}/"
    r"|/translations\.js|/admin/.*"
)
# A smaller body is read before its request takes a thread, so that a slow link holds none.
BYTES_READ_AHEAD = 256 * 1024


class Busy(Exception):
    pass


class Lane:
    """Threads that each serve one request at a time, and the line that waits for them."""

    def __init__(self, name: str, executor: type[ThreadPoolExecutor]) -> None:
        threads, self.longest_line, self.seconds_to_wait = settings.REQUEST_LANES[name]
        self.free = [executor(1, thread_name_prefix=name) for _ in range(threads)]
        self.vacancies = asyncio.Semaphore(threads)
        self.waiting = 0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Inside, Django runs on one of these threads. Raise Busy if none comes in time."""
        await self._wait_in_line()
        executor = self.free.pop()
        try:
            async with ThreadSensitiveContext(executor=executor):
                yield
        finally:
            self.free.append(executor)
            self.vacancies.release()

    async def _wait_in_line(self) -> None:
        if self.vacancies.locked() and self.waiting >= self.longest_line:
            raise Busy
        self.waiting += 1
        try:
            async with asyncio.timeout(self.seconds_to_wait):
                await self.vacancies.acquire()
        except TimeoutError:
            raise Busy from None
        finally:
            self.waiting -= 1


class AdmissionMiddleware:
    def __init__(self, application: Any) -> None:
        self.application = application
        self.lanes: dict[tuple[asyncio.AbstractEventLoop, str], Lane] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        name, request = lane_of(scope["method"], scope["path"]), Incoming(receive)
        if not await request.read_ahead():
            return
        with ExitStack() as stack:
            stack.callback(request.close)
            if name == "moves":
                scope = {**scope, "arrived_at": stack.enter_context(Arrival()).at}
                stack.enter_context(urgent())
            try:
                async with self.lane(name).turn():
                    # Skip a GET whose client has gone, as when someone reloads again and again.
                    if scope["method"] != "GET" or not request.is_abandoned:
                        await self.application(scope, request.receive, send)
            except Busy:
                await send_busy(scope, send)

    def lane(self, name: str) -> Lane:
        key = asyncio.get_running_loop(), name
        if key not in self.lanes:
            self.lanes[key] = Lane(
                name, ThreadPoolExecutor if name == "moves" else YieldingExecutor
            )
        return self.lanes[key]


def lane_of(method: str, path: str) -> str:
    if method == "POST" and API_MOVE.fullmatch(path):
        return "moves"
    if path.rstrip("/") == "/healthz":
        return "health"
    if method not in ("GET", "HEAD") or AHEAD_OF_PAGES.fullmatch(path):
        return "actions"
    return "pages"


class Incoming:
    """A request's ASGI events, the first of which are read before Django asks for them."""

    def __init__(self, receive: Any) -> None:
        self._receive = receive
        self.events: deque[dict[str, Any]] = deque()
        # After the whole body, the only event left is the client's leaving.
        self.leaving: asyncio.Task[dict[str, Any]] | None = None

    async def read_ahead(self) -> bool:
        """Return whether the client is still there."""
        size = 0
        while size < BYTES_READ_AHEAD:
            event = await self._receive()
            if event["type"] == "http.disconnect":
                return False
            self.events.append(event)
            size += len(event.get("body", b""))
            if not event.get("more_body"):
                self.leaving = asyncio.create_task(self._receive())
                break
        return True

    @property
    def is_abandoned(self) -> bool:
        return self.leaving is not None and self.leaving.done()

    async def receive(self) -> Any:
        return self.events.popleft() if self.events else await (self.leaving or self._receive())

    def close(self) -> None:
        if self.leaving:
            self.leaving.cancel()
