"""A room of duplicate, which every fault catches in mid-turn."""

import asyncio
from datetime import datetime, timedelta

from benchmarks.load.pages import Json
from benchmarks.room.players import RoomPage, open_pages


class Hall:
    """One player answers before each fault, and the other during it."""

    def __init__(self, room: Json) -> None:
        self.room, self.number = room, 0
        self.pages: list[RoomPage] = []
        self.answers: list[tuple[int, int, str]] = []

    async def arrive(self, urls: list[str]) -> None:
        self.host, self.early, self.late = self.pages = await open_pages(urls, self.room)

    async def begin_turn(self) -> None:
        self.number += 1
        await self.host.send(self.number, "start")
        await asyncio.gather(*(page.reach(self.number) for page in self.pages))
        self.deadline = self._deadline()
        await self.answer(self.early)
        await self.early.until_obeyed()

    async def answer(self, page: RoomPage) -> None:
        command = self.room["plays"][self.number - 1][0]
        self.answers.append((page.view["me"]["id"], self.number, command))
        await page.send(self.number, command)

    async def see_deadline_move(self, seconds: float) -> None:
        await self.host.until(
            lambda: self._deadline() >= self.deadline + timedelta(seconds=seconds)
        )

    async def end_turn(self) -> None:
        await self.late.until_obeyed()
        await self.host.send(self.number, "end-turn")
        await asyncio.gather(*(page.see_top(self.number) for page in self.pages))

    async def leave(self) -> None:
        await asyncio.gather(*(page.close() for page in self.pages))

    def _deadline(self) -> datetime:
        return datetime.fromisoformat(self.host.view["deadline"])
