"""Simulated players, two to a table or one against a bot, who play whole games of Chevalet."""

import asyncio
import http.client
import random
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlencode, urlsplit

from games.chevalet.engine import Board, Lexicon, best_plays
from games.chevalet.engine.commands import Act, Lay
from games.chevalet.engine.french import french_words

from .pages import Json, Page
from .site import Site

CSRF_TOKEN = "a" * 32
OPENED_AT_ONCE = 20


@dataclass(frozen=True, slots=True)
class Acknowledged:
    code: str
    number: int
    command: str
    # By `time.perf_counter`.
    sent_at: float
    # Until the other player's page had it, or against a bot until its answer came.
    seconds: float


class Table:
    path = "/ws/games/{}/?says_when_shown&abridged"
    pings = True

    def __init__(self, site: Site, sessions: list[str], games: list[Json]) -> None:
        self.site, self.sessions, self.games = site, sessions, list(games)
        self.code = ""
        self.script: list[str] = []
        self.pages: list[Page] = []
        self.moves: list[Acknowledged] = []
        # Of the pages that are closed.
        self.reconnections = 0

    @property
    def view(self) -> Json:
        return max((page.view for page in self.pages), key=lambda view: view["number"])

    @property
    def is_over(self) -> bool:
        return bool(self.view["is_over"])

    async def open_next_game(self) -> None:
        game = self.games.pop(0) if self.games else await self._rematch()
        await self.close()
        self.code, self.script = game["code"], game["script"]
        path = self.path.format(self.code)
        self.pages = [
            Page(self._urls(n), path, key, pings=self.pings) for n, key in enumerate(self.sessions)
        ]
        for page in self.pages:
            await page.reach(0)

    async def play_forever(self, seconds_a_move: float) -> None:
        """Play at this pace, game after game, until cancelled."""
        # Against a bot, a turn of the loop is two moves.
        period = seconds_a_move * 2 / len(self.sessions)
        due = time.monotonic() + random.uniform(0, period)
        while True:
            await asyncio.sleep(due - time.monotonic())
            due = max(due + period, time.monotonic())
            if self.is_over:
                await self.open_next_game()
            await self.play_turn()

    async def play_turn(self) -> None:
        number = self.view["number"]
        for page in self.pages:
            await page.reach(number)
        mover = next((p for p in self.pages if p.view["seat"] == p.view["to_move"]), None)
        if mover is None:
            await self.pages[0].until(lambda: self.is_over or self.view["number"] > number)
            return
        command = self.script[number] if number < len(self.script) else _improvise(mover.view)
        sent_at = time.perf_counter()
        if not await mover.play(command):
            self.script = []
            return
        other = next((page for page in self.pages if page is not mover), mover)
        try:
            await other.reach(number + (2 if other is mover and not self.is_over else 1))
        finally:
            # Even if cancelled: the move was acknowledged, and has taken at least this long.
            arrived_at = other.moved_at if other.moved_at > sent_at else time.perf_counter()
            move = Acknowledged(self.code, number + 1, command, sent_at, arrived_at - sent_at)
            self.moves.append(move)

    async def close(self) -> None:
        pages, self.pages = self.pages, []
        for page in pages:
            self.reconnections += max(0, page.connections - 1)
            await page.close()

    async def _rematch(self) -> Json:
        path = f"/chevalet/tables/{self.code}/rematch/"
        for seat, session in enumerate(self.sessions):
            game = await post(self._urls(seat), path, session)
        if not game.startswith("/games/"):
            raise RuntimeError(f"The rematch of {self.code} was refused")
        return {"code": game.split("/")[2], "script": []}

    def _urls(self, seat: int) -> list[str]:
        """Each seat has a web process of its own, if there are several."""
        urls = [web.url for web in self.site.webs]
        return urls[seat % len(urls) :] + urls[: seat % len(urls)]


def seat_tables(site: Site, count: int, kind: type[Table] = Table, **options: Any) -> list[Table]:
    """Add players and their games to a site. The options are those of `seeding.seat_players`."""
    seated = site.call("benchmarks.load.seeding:seat_players", tables=count, **options)
    return [kind(site, **table) for table in seated]


async def open_tables(tables: Iterable[Table]) -> None:
    waiting = iter(tables)

    async def open_in_turn() -> None:
        for table in waiting:
            await table.open_next_game()

    await asyncio.gather(*(open_in_turn() for _ in range(OPENED_AT_ONCE)))


async def close_tables(tables: Iterable[Table]) -> None:
    await asyncio.gather(*(table.close() for table in tables))


async def post(urls: Sequence[str], path: str, session: str, form: Json | None = None) -> str:
    """Press a button until a web process answers, and return where that leads."""
    while True:
        for url in urls:
            if location := await asyncio.to_thread(
                _post, url, path, session, urlencode(form or {})
            ):
                return location
        await asyncio.sleep(1)


def _post(url: str, path: str, session: str, body: str) -> str | None:
    headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}", "X-CSRFToken": CSRF_TOKEN}
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    link = http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)
    try:
        link.request("POST", path, body, headers)
        response = link.getresponse()
    except (OSError, http.client.HTTPException):
        return None
    finally:
        link.close()
    if response.status != 302 and response.status < 500:
        raise RuntimeError(f"{path} answered {response.status}")
    return response.getheader("Location")


def _improvise(view: Json) -> str:
    board = Board(tuple(view["rows"]))
    for play in best_plays(board, view["rack"], french_lexicon()):
        return str(Lay.of(board.new_tiles(play)))
    return Act.PASS


@cache
def french_lexicon() -> Lexicon:
    """This takes seconds: call it beforehand, if players are to go beyond their scripts."""
    return Lexicon(french_words())
