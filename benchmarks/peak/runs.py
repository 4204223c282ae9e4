"""The scenes of the benchmark, in order, on one running site."""

import asyncio
import gc
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import psutil

from benchmarks.load.meters import processor_seconds, resident_bytes, spread_in_ms, stolen_seconds
from benchmarks.load.pages import Json, Page
from benchmarks.load.runs import TURN_SECONDS, opened, playing
from benchmarks.load.site import Mode, Site, prepared_site
from benchmarks.load.tables import Table, post, seat_tables

from .crowd import RemoteCrowd, crowd_at
from .readers import get

SCENE = "benchmarks.peak.scene"
SECONDS_A_MOVE = 10
SECONDS_A_MESSAGE = 3
PAGE_LOADS = 200
LATE_ATTEMPTS = 20
SECONDS_OF_PATIENCE = 90
SECONDS_TO_SETTLE = 5


@dataclass(frozen=True)
class Peak:
    pages: int = 2000
    tables: int = 200
    attempts: int = 300
    reloads: int = 300
    # Of quiet play, and of the "last minute".
    seconds: int = 60


@dataclass
class Run:
    site: Site
    peak: Peak
    crowd: RemoteCrowd
    sessions: list[str]
    tables: list[Table]
    idle_cores: float = 0.0
    results: Json = field(default_factory=dict)

    async def all_scenes(self) -> None:
        ranked = await self.call("begin_evening")
        self.note("page_processor_ms", await self.pages_alone())
        self.note("pages_open", await self.crowd.do("load_in_turn"))
        await self.measure_idleness()
        self.note("requests_for_one_attempt", await self.one_attempt())
        self.note("closing_alone", await self.closing_alone(ranked))
        self.note("every_page_reloading", await self.every_page_reloading())
        ranked = await self.call("begin_evening")
        attempts = await self.call("start_attempts", count=self.peak.attempts + LATE_ATTEMPTS)
        async with opened(self.tables), playing(self.tables, SECONDS_A_MOVE), self.chatting():
            # A full collection follows the reloading, and would flatter the peak's ratio.
            await asyncio.sleep(self.peak.seconds / 4)
            async with self.timing_moves("quiet"):
                await asyncio.sleep(self.peak.seconds)
            await self.last_minute(attempts, ranked)
            async with self.timing_moves("overload") as results:
                results["reloads"] = await self.crowd.do(
                    "reload", self.peak.pages, 1, SECONDS_OF_PATIENCE
                )

    async def pages_alone(self) -> Json:
        """Ask for the HTML of a page, for one player after another."""
        costs, url = {}, self.site.webs[0].url
        for name, path in {"round": "/championship/freecell/", "home": "/"}.items():
            # The first pass notes that these players are here.
            for _ in range(2):
                used = self.processor()
                for session in self.sessions[:PAGE_LOADS]:
                    assert (await get(url, path, session)).status == 200
            loads = min(PAGE_LOADS, len(self.sessions))
            costs[name] = round(1000 * (self.processor() - used) / loads, 1)
        return costs

    async def measure_idleness(self) -> None:
        await asyncio.sleep(SECONDS_TO_SETTLE)
        used = self.processor()
        await asyncio.sleep(self.peak.seconds / 2)
        self.idle_cores = (self.processor() - used) / (self.peak.seconds / 2)
        self.note("idle_cores", round(self.idle_cores, 2))

    async def one_attempt(self) -> Any:
        [attempt] = await self.call("start_attempts", count=1)
        page = await self.open(attempt)
        await self.crowd.do("forget")
        await page.play(attempt["command"])
        await asyncio.sleep(SECONDS_TO_SETTLE)
        await page.close()
        return await self.crowd.do("requests")

    async def closing_alone(self, ranked: list[int]) -> Json:
        closing = await self.call("ring_the_bell", seconds=SECONDS_TO_SETTLE)
        await asyncio.sleep(closing - 0.5 - time.time())
        await self.crowd.do("forget")
        async with self.counting_processor() as results:
            results["results"] = await self.crowd.do(
                "results", ranked, closing, SECONDS_OF_PATIENCE
            )
        return results | {"requests": await self.crowd.do("requests")}

    async def every_page_reloading(self) -> Json:
        async with self.counting_processor() as results:
            results["pages"] = await self.crowd.do("load_in_turn")
        closing = self.results["closing_alone"]["processor_seconds"]
        return results | {"closing_ratio": round(closing / results["processor_seconds"], 3)}

    async def last_minute(self, attempts: list[Json], ranked: list[int]) -> None:
        pages = [await self.open(attempt) for attempt in attempts]
        closing = await self.call("ring_the_bell", seconds=self.peak.seconds + 2)
        # More and more often, the last a tenth of a second before; then a few just too late.
        count = self.peak.attempts
        delays = [-0.1 - self.peak.seconds * (n / count) ** 2 for n in range(count)]
        delays += [0.01 + n / 10 for n in range(LATE_ATTEMPTS)]

        async def finish(page: Page, command: str, delay: float) -> tuple[float, float]:
            await asyncio.sleep(closing + delay - time.time())
            sent_at = time.time()
            with suppress(TimeoutError):
                await asyncio.wait_for(page.play(command), SECONDS_OF_PATIENCE)
            return sent_at, time.time() - sent_at

        commands = [attempt["command"] for attempt in attempts]
        async with self.timing_moves("peak") as results:
            endings = asyncio.gather(*map(finish, pages, commands, delays))
            await asyncio.sleep(closing - 0.5 - time.time())
            await self.crowd.do("forget")
            await asyncio.sleep(closing - time.time())
            results["results"], results["reloads"] = await self.crowd.call(
                ("results", ranked, closing, SECONDS_OF_PATIENCE),
                ("reload", self.peak.reloads, 3, SECONDS_OF_PATIENCE),
            )
            sent = await endings
        await asyncio.gather(*(page.close() for page in pages))
        quiet = self.results["quiet"]["ms"]["p99"]
        self.note("peak_p99_ratio", round(results["ms"]["p99"] / quiet, 2))
        self.note("attempts", await self.judge(attempts, sent, closing))

    async def judge(
        self, attempts: list[Json], sent: list[tuple[float, float]], closing: float
    ) -> Json:
        codes = [attempt["code"] for attempt in attempts]
        stored = await self.call("stored", codes=codes)
        in_time = {code for code, (at, _) in zip(codes, sent, strict=True) if at < closing}
        counted = set(stored.pop("counted"))
        return {
            "sent_in_time": len(in_time),
            "in_time_but_lost": len(in_time - counted),
            "sent_late": len(codes) - len(in_time),
            "late_but_counted": len(counted - in_time),
            "ms": spread_in_ms([seconds for at, seconds in sent if at < closing]),
            **stored,
        }

    @asynccontextmanager
    async def chatting(self) -> AsyncIterator[None]:
        """Have players write on the wall that a fifth of the pages show."""
        path, urls = await self.call("wall_path"), [web.url for web in self.site.webs]

        async def write() -> None:
            # These have all played, and so may write.
            for count, session in enumerate(self.sessions[:200], start=1):
                await post(urls, path, session, {"phrase": "good-evening"})
                self.results["wall_messages"] = count
                await asyncio.sleep(SECONDS_A_MESSAGE)

        writing = asyncio.create_task(write())
        yield
        if writing.done():
            writing.result()
        writing.cancel()

    @asynccontextmanager
    async def timing_moves(self, name: str) -> AsyncIterator[Json]:
        """Time the tables' moves, and watch the web processes' threads and memory."""
        results: Json = {"most_threads": 0, "most_mb": 0}

        async def watch() -> None:
            while True:
                for web in self.site.webs:
                    threads = psutil.Process(web.process.pid).num_threads()
                    results["most_threads"] = max(results["most_threads"], threads)
                    results["most_mb"] = max(results["most_mb"], resident_bytes([web]) // 10**6)
                await asyncio.sleep(0.5)

        watching, start = asyncio.create_task(watch()), time.perf_counter()
        stolen = stolen_seconds()
        yield results
        watching.cancel()
        stolen = (stolen_seconds() - stolen) / (time.perf_counter() - start)
        results["cores_stolen"] = round(stolen, 2)
        seconds = [m.seconds for table in self.tables for m in table.moves if m.sent_at > start]
        results |= {"moves": len(seconds), "ms": spread_in_ms(seconds or [SECONDS_OF_PATIENCE])}
        self.note(name, results)

    @asynccontextmanager
    async def counting_processor(self) -> AsyncIterator[Json]:
        """Count what the site uses beyond its idling, until it is idle again."""
        results: Json = {}
        start, used = time.monotonic(), self.processor()
        yield results
        for _ in range(SECONDS_OF_PATIENCE):
            before = self.processor()
            await asyncio.sleep(1)
            if self.processor() - before < self.idle_cores + 0.1:
                break
        idling = self.idle_cores * (time.monotonic() - start)
        results["processor_seconds"] = round(self.processor() - used - idling, 2)

    def processor(self) -> float:
        """Count every part of the site, PostgreSQL's own children included."""
        services, seconds = self.site.services, 0.0
        for child in services["postgres"].family()[1:] if "postgres" in services else ():
            with suppress(psutil.NoSuchProcess):
                seconds += sum(child.cpu_times()[:2])
        return seconds + processor_seconds(services.values())

    async def open(self, attempt: Json) -> Page:
        urls = [web.url for web in self.site.webs]
        first = int(attempt["code"], 36) % len(urls)
        page = Page(
            urls[first:] + urls[:first], Table.path.format(attempt["code"]), attempt["session"]
        )
        await page.reach(0)
        return page

    async def call(self, function: str, **arguments: Any) -> Any:
        return await asyncio.to_thread(self.site.call, f"{SCENE}:{function}", **arguments)

    def note(self, name: str, result: object) -> None:
        print(f"{self.site.mode}, {name}: {result}", file=sys.stderr)
        self.results[name] = result


def bell_settings() -> dict[str, str]:
    """Return the variables of a site whose 21:00 can be moved, and where it is about noon."""
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
    return {"DJANGO_SETTINGS_MODULE": "benchmarks.peak.settings", "VEILLEE_TIME_ZONE": zone}


def measure(mode: Mode, peak: Peak) -> Json:
    with prepared_site(mode, **bell_settings()) as site:
        sessions = site.call(f"{SCENE}:seat_readers", count=peak.pages)
        tables = seat_tables(
            site, peak.tables, games_each=3, is_staggered=True, turn_seconds=TURN_SECONDS
        )
        site.start()
        with crowd_at([web.url for web in site.webs], sessions) as crowd:
            run = Run(site, peak, crowd, sessions, tables)
            # A pause of the players' own would count against the site.
            gc.disable()
            try:
                asyncio.run(run.all_scenes())
            finally:
                gc.enable()
        site.check_logs()
    return run.results
