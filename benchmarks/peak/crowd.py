"""The open pages, in a process of their own, so that they delay no player's stopwatch."""

import asyncio
import multiprocessing
import os
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

from benchmarks.load.pages import Json

from .readers import Reader

PATHS = ("/championship/{}/", "/", "/wallet/", "/championship/quest/", "/chevalet/")
# Those of the evening before, with their wall. The scene adds these rounds after the open two.
RESULTS = {"freecell": "/championship/rounds/3/", "chevalet": "/championship/rounds/4/"}
OPENED_AT_ONCE = 10
SECONDS_OF_PATIENCE = 240


def _path_of(number: int) -> str:
    """Half of those who are not on the round, home or the lobby read the results and the wall."""
    kind = "chevalet" if number // 125 % 2 else "freecell"
    is_on_the_wall = number % 5 in (2, 3) and number // 25 % 2
    return RESULTS[kind] if is_on_the_wall else PATHS[number % 5].format(kind)


class Crowd:
    def __init__(self, urls: list[str], sessions: list[str]) -> None:
        self.readers = [
            Reader(
                urls[number % len(urls)],
                _path_of(number),
                session,
                is_hidden=number // 5 % 5 == 4,
            )
            for number, session in enumerate(sessions)
        ]

    async def load_in_turn(self) -> int:
        """Load every page, a few at a time. Return how many are open."""
        waiting = iter(self.readers)

        async def load() -> None:
            for reader in waiting:
                await reader.load()

        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_OF_PATIENCE):
                await asyncio.gather(*(load() for _ in range(OPENED_AT_ONCE)))
        return sum(reader.is_live.is_set() for reader in self.readers)

    async def reload(self, count: int, within: float, patience: float) -> Json:
        """Have people reload by hand, each at a moment of their own."""

        async def reload(reader: Reader) -> float:
            await asyncio.sleep(random.uniform(0, within))
            start = time.monotonic()
            await reader.load()
            return time.monotonic() - start

        busy = sum(reader.busy_pages for reader in self.readers)
        readers = random.sample(sorted(self.readers, key=lambda it: it.is_hidden)[:count], count)
        done, late = await asyncio.wait(
            [asyncio.create_task(reload(reader)) for reader in readers], timeout=patience
        )
        for task in late:
            task.cancel()
        seconds = sorted(task.result() for task in done if not task.exception())
        return {
            "pages": count,
            "never_loaded": count - len(seconds),
            "busy_pages": sum(reader.busy_pages for reader in self.readers) - busy,
            "median_seconds": round(seconds[len(seconds) // 2], 1) if seconds else None,
            "slowest_seconds": round(seconds[-1], 1) if seconds else None,
        }

    async def forget(self) -> None:
        for reader in self.readers:
            reader.requests.clear()
            reader.told_at = None

    async def requests(self) -> Json:
        counts = [len(reader.requests) for reader in self.readers]
        return {"in_all": sum(counts), "most_of_a_page": max(counts)}

    async def results(self, ranked: Sequence[int], closing: float, patience: float) -> Json:
        """Wait until each visible page of a ranked player shows their result."""
        readers = [self.readers[n] for n in ranked if not self.readers[n].is_hidden]
        while not all(it.told_at for it in readers) and time.time() < closing + patience:
            await asyncio.sleep(0.2)
        seconds = sorted(it.told_at - closing for it in readers if it.told_at)
        return {
            "pages": len(readers),
            "never_told": len(readers) - len(seconds),
            "median_seconds": round(seconds[len(seconds) // 2], 1) if seconds else None,
            "slowest_seconds": round(seconds[-1], 1) if seconds else None,
        }


class RemoteCrowd:
    def __init__(self, pipe: Connection) -> None:
        self.pipe = pipe

    async def call(self, *calls: tuple[Any, ...]) -> list[Any]:
        """Run methods of `Crowd` side by side, each given as its name and its arguments."""
        self.pipe.send(calls)
        answers: list[Any] = await asyncio.to_thread(self.pipe.recv)
        return answers

    async def do(self, *call: Any) -> Any:
        return (await self.call(call))[0]


@contextmanager
def crowd_at(urls: list[str], sessions: list[str]) -> Iterator[RemoteCrowd]:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(
        target=_serve, args=(theirs, urls, sessions)
    )
    process.start()
    theirs.close()
    try:
        yield RemoteCrowd(ours)
    finally:
        process.kill()
        process.join()


def _serve(pipe: Connection, urls: list[str], sessions: list[str]) -> None:
    async def answer() -> None:
        crowd = Crowd(urls, sessions)
        while True:
            calls = await asyncio.to_thread(pipe.recv)
            pipe.send(await asyncio.gather(*(getattr(crowd, name)(*it) for name, *it in calls)))

    # It stands for other people's devices, which take nothing from the site's processor.
    os.nice(10)
    asyncio.run(answer())
