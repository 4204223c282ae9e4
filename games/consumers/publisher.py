"""Keeps the live parts of a web process's pages current.

News costs one read for each hundred pages that show a part which follows it, one rendering for
each distinct state, and one message for each page whose state has changed.
"""

import asyncio
import contextvars
import logging
import time
from collections import defaultdict
from collections.abc import (
    Awaitable,
    Callable,
    Collection,
    Coroutine,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
)
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from channels.layers import get_channel_layer
from django.db import Error
from django.utils import translation

from games import news
from games.events import group_of
from games.live import Viewers, digest, part_at
from games.own_games import unseen_seats
from games.priority import give_way
from games.referees import Json
from games.threads import in_background

logger = logging.getLogger(__name__)

PAGES_AT_ONCE = 100
# For what changes with time alone, and for any news that was lost.
SECONDS_BETWEEN_FULL_READS = 30
# After sending updates, wait this many times as long as that took, so that a burst is merged.
REST = 4
LEAST_REST, LONGEST_REST_OF_OWN_NEWS = 0.3, 1


@dataclass(eq=False, slots=True)
class Page:
    player_id: int
    language: str
    tell: Callable[..., Awaitable[None]]
    # The game whose socket this is.
    game_id: int | None = None
    # The digest of the state that it shows, by address.
    shown: dict[str, str] = field(default_factory=dict)
    # Its player's other games, whose moves are news to it.
    other_games: frozenset[int] = frozenset()
    unsent: Json = field(default_factory=dict)
    is_sending: bool = False

    def following(self, topics: Collection[str]) -> dict[str, str]:
        """Return the part of `shown` that this news may change."""
        return {it: state for it, state in self.shown.items() if _topics_of(it) & set(topics)}


class Publisher:
    def __init__(self) -> None:
        self.layer: Any = get_channel_layer()
        self.pages: set[Page] = set()
        self.pages_by_topic: dict[str, set[Page]] = defaultdict(set)
        self.followers: dict[int, set[Page]] = {}
        self.own_news: dict[Page, set[str]] = defaultdict(set)
        # The topics being told, and whether each has come up again since.
        self.topics: dict[str, bool] = {}
        # One batch at a time, so that no state overtakes a newer one.
        self.turn = asyncio.Lock()
        self.tasks: set[asyncio.Task[None]] = set()
        self.has_own_news, self.is_listening = asyncio.Event(), asyncio.Event()
        for work in (self._listen(), self._tell_own_news(), self._read_all_regularly()):
            self._start(work)

    async def subscribe(self, page: Page, shown: Mapping[str, str]) -> None:
        """Keep these parts current, instead of any others. Unknown ones are passed over."""
        await self.is_listening.wait()
        self._forget(page)
        page.shown = {address: state for address, state in shown.items() if _topics_of(address)}
        self.pages.add(page)
        for topic in _topics_of(*page.shown):
            self.pages_by_topic[topic].add(page)
        self.tell_page(page, news.ALL)

    async def unsubscribe(self, page: Page) -> None:
        self._forget(page)
        await self._follow(page, frozenset())

    def _forget(self, page: Page) -> None:
        self.pages.discard(page)
        self.own_news.pop(page, None)
        for topic in _topics_of(*page.shown):
            self.pages_by_topic[topic].discard(page)

    def tell_page(self, page: Page, topic: str) -> None:
        if page in self.pages:
            self.own_news[page].add(topic)
            self.has_own_news.set()

    def tell_everyone(self, topic: str) -> None:
        if topic not in self.topics:
            self._start(self._tell_topic(topic))
        self.topics[topic] = True

    async def _listen(self) -> None:
        self.channel = await self.layer.new_channel()
        await self.layer.group_add(news.EVERYONE, self.channel)
        self.is_listening.set()
        while True:
            match await self.layer.receive(self.channel):
                case {"type": "news", "topic": topic}:
                    self.tell_everyone(topic)
                case {"type": "layer.resumed"}:
                    self.tell_everyone(news.ALL)
                case {"type": "game.moved", "game": game_id}:
                    for page in self.followers.get(game_id, ()):
                        self.tell_page(page, news.TURN)

    async def _tell_own_news(self) -> None:
        while await self.has_own_news.wait():
            # Wait a little, so that both players of a game that has ended are read together.
            await asyncio.sleep(LEAST_REST / 3)
            self.has_own_news.clear()
            stale, self.own_news = self.own_news, defaultdict(set)
            start = time.monotonic()
            await self._refresh(stale)
            await asyncio.sleep(min(LONGEST_REST_OF_OWN_NEWS, REST * (time.monotonic() - start)))

    async def _tell_topic(self, topic: str) -> None:
        while self.topics[topic]:
            self.topics[topic], start = False, time.monotonic()
            await self._refresh(dict.fromkeys(self.pages_by_topic[topic], (topic,)))
            await asyncio.sleep(max(LEAST_REST, REST * (time.monotonic() - start)))
        del self.topics[topic]

    async def _read_all_regularly(self) -> None:
        while True:
            batches = list(_batches(self.pages)) or [[]]
            for pages in batches:
                await asyncio.sleep(SECONDS_BETWEEN_FULL_READS / len(batches))
                await self._refresh(dict.fromkeys(pages, (news.ALL,)))

    async def _refresh(self, topics: Mapping[Page, Collection[str]]) -> None:
        for pages in _batches(topics):
            async with self.turn:
                asked = {page: page.following(topics[page]) for page in pages if page in self.pages}
                try:
                    changes, games = await in_background(_changes, asked)
                except Error as error:
                    logger.warning("Open pages were not brought up to date: %s", error)
                    return
                except Exception:
                    logger.exception("A live part failed")
                    continue
                for page, parts in changes.items():
                    self._send(page, parts)
                for page, game_ids in games.items():
                    if page in self.pages:
                        await self._follow(page, game_ids)

    def _send(self, page: Page, parts: Json) -> None:
        page.shown |= {each: part["state"] for each, part in parts.items() if each in page.shown}
        page.unsent |= parts
        if not page.is_sending:
            page.is_sending = True
            # Apart, since a slow link would hold up all the others.
            self._start(_flush(page))

    async def _follow(self, page: Page, game_ids: frozenset[int]) -> None:
        """Join the groups of a player's other games, so that a move needs no second broadcast."""
        before, page.other_games = page.other_games, game_ids
        for game_id in game_ids - before:
            self.followers.setdefault(game_id, set()).add(page)
        for game_id in before - game_ids:
            self.followers[game_id].remove(page)
            if not self.followers[game_id]:
                del self.followers[game_id]
        for game_id in before ^ game_ids:
            change = self.layer.group_add if game_id in self.followers else self.layer.group_discard
            await change(group_of(game_id), self.channel)
        if game_ids - before:
            # A move may have been played between the reading and the listening.
            self.tell_page(page, news.TURN)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        # In a context of its own, or it would keep that of the socket that started it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)


def publisher() -> Publisher:
    return _publisher_of(asyncio.get_running_loop())


@cache
def _publisher_of(loop: asyncio.AbstractEventLoop) -> Publisher:
    return Publisher()


async def _flush(page: Page) -> None:
    while page.unsent:
        parts, page.unsent = page.unsent, {}
        await page.tell(parts=parts)
    page.is_sending = False


def _changes(
    asked: dict[Page, dict[str, str]],
) -> tuple[dict[Page, Json], dict[Page, frozenset[int]]]:
    """Return the parts that pages lack, and the games that they should follow."""
    viewers = Viewers({page.player_id for page in asked})
    states = cache(lambda address: part_at(address).states(viewers))
    digest_of = cache(digest)

    @cache
    def drawn(address: str, state: Hashable, language: str) -> Json:
        give_way()
        with translation.override(language):
            return {"state": digest_of(state), "html": part_at(address).render(state, viewers)}

    changes: dict[Page, Json] = defaultdict(dict)
    games = {}
    for page, shown in asked.items():
        for address, shown_digest in shown.items():
            state = states(address).get(page.player_id)
            if digest_of(state) != shown_digest:
                changes[page][address] = drawn(address, state, page.language)
        if news.TURN in _topics_of(*shown):
            seats = unseen_seats(viewers).get(page.player_id, ())
            games[page] = frozenset(it.game_id for it in seats if it.takes_turns) - {page.game_id}
    return changes, games


@lru_cache(maxsize=1024)
def _topics_of(*addresses: str) -> frozenset[str]:
    """An address that names no part has none."""
    topics: frozenset[str] = frozenset()
    for address in addresses:
        with suppress(LookupError):
            topics |= part_at(address).followed_topics
    return topics


def _batches(pages: Iterable[Page]) -> Iterator[list[Page]]:
    """Put like pages together, since a part is read for all the players of a batch."""
    alike = defaultdict(list)
    for page in pages:
        # Games' pages and hidden tabs follow only their alerts.
        alike[tuple(page.shown) if len(page.shown) > 1 else ()].append(page)
    for group in alike.values():
        for start in range(0, len(group), PAGES_AT_ONCE):
            yield group[start : start + PAGES_AT_ONCE]
