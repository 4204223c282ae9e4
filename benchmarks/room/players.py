"""A room's pages without the browser."""

import asyncio
import json
import time
from collections.abc import Sequence
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from benchmarks.load.pages import Json, Page

OPENED_AT_ONCE = 50


class RoomPage(Page):
    """It sends its last command again after a cut, until a view shows that it was obeyed."""

    characters_heard = 0
    # When it first saw each turn's top, by `time.time`.
    saw_top_at: dict[int, float]

    async def send(self, number: int, command: str) -> None:
        self._outbox = {"number": number, "commands": [command]}
        with suppress(ConnectionClosed):
            await self._flush()

    async def until_obeyed(self) -> None:
        await self.until(lambda: self._outbox is None)

    async def see_top(self, number: int) -> None:
        await self.until(lambda: number in self.saw_top_at)

    def _must_say_shown(self, message: Json) -> bool:
        return False

    def _hear(self, message: Json) -> None:
        self.characters_heard += len(json.dumps(message, separators=(",", ":")))
        if view := message.get("view"):
            self.view = view
            if view["top"]:
                self.saw_top_at.setdefault(view["top"]["number"], time.time())
        if refusal := message.get("refusal"):
            self.refusals.append(refusal)
        if self._outbox and (refusal or (view and _shows(view, self._outbox))):
            self._outbox = None
        self._heard.set()


def _shows(view: Json, sent: Json) -> bool:
    if (command := sent["commands"][0]) == "start":
        return bool(view["number"] >= sent["number"])
    held = view["me"] and view["me"]["held"]
    return view["phase"] != "playing" or bool(held and held["command"] == command)


async def open_pages(urls: Sequence[str], room: Json) -> list[RoomPage]:
    """Return the host's page, then the players', spread over the web processes."""
    pages: list[RoomPage] = []
    for index, session in enumerate(room["sessions"]):
        first = index % len(urls)
        page = RoomPage([*urls[first:], *urls[:first]], f"/ws/duplicate/{room['code']}/", session)
        page.saw_top_at = {}
        pages.append(page)
        if index % OPENED_AT_ONCE == 0:
            await page.reach(0)
    await asyncio.gather(*(page.reach(0) for page in pages))
    return pages
