"""Keeps a web process's sockets to rooms current.

A change costs one reading of the room, however many sockets follow it. The feed also ends a turn
as soon as it is due, which is sooner than the sweep would.
"""

import asyncio
import contextvars
import logging
import time
from collections import defaultdict
from collections.abc import Collection, Coroutine
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any, Protocol

from channels.layers import get_channel_layer
from django.db import Error
from django.utils import timezone

from games import arrivals
from games.referees import Json
from games.threads import in_thread

from .events import group_of
from .models import Room
from .sight import attendance_of, views_of, with_attendance
from .turns import apply_deadline

logger = logging.getLogger(__name__)

# Deadlines fall on a whole second, and the heartbeats that they wait for come just after it.
SECONDS_AFTER_THE_HEARTBEAT = 0.04
SECONDS_BETWEEN_TRIES, TRIES_A_SECOND = 0.04, 20
# After a reading, wait this many times as long as it took, so that a burst of answers is merged.
REST, LONGEST_REST = 6, 0.15


class Follower(Protocol):
    player_id: int

    def offer(self, view: Json | None) -> None:
        """Take the newest view, or None if the room is gone. This must not wait."""


class Feed:
    def __init__(self) -> None:
        self.layer: Any = get_channel_layer()
        # All by room.
        self.followers: dict[int, dict[int, set[Follower]]] = {}
        self.versions: dict[int, int] = {}
        self.attendance: dict[int, Json] = {}
        self.stale_players: dict[int, set[int]] = {}
        self.ending: set[int] = set()
        self.tasks: set[asyncio.Task[None]] = set()
        self.is_listening = asyncio.Event()
        self._start(self._listen())
        self._start(self._check_each_second())

    async def follow(self, room_id: int, follower: Follower) -> None:
        await self.is_listening.wait()
        self.followers.setdefault(room_id, defaultdict(set))[follower.player_id].add(follower)
        # Listen before reading, so that no change falls between the two.
        await self.layer.group_add(group_of(room_id), self.channel)
        self.refresh(room_id, [follower.player_id])

    async def unfollow(self, room_id: int, follower: Follower) -> None:
        players = self.followers.get(room_id, {})
        players.get(follower.player_id, set()).discard(follower)
        if not players.get(follower.player_id):
            players.pop(follower.player_id, None)
        if not players and room_id in self.followers:
            for by_room in (self.followers, self.versions, self.attendance):
                by_room.pop(room_id, None)
            await self.layer.group_discard(group_of(room_id), self.channel)

    def refresh(self, room_id: int, player_ids: Collection[int] | None = None) -> None:
        """Send these players, or everyone, their view as it is now."""
        here = self.followers.get(room_id, {}).keys()
        if stale := set(here) if player_ids is None else {it for it in player_ids if it in here}:
            if room_id not in self.stale_players:
                self._start(self._send_views(room_id))
            self.stale_players.setdefault(room_id, set()).update(stale)

    async def _send_views(self, room_id: int) -> None:
        """One reading at a time for a room, so that no view overtakes a newer one."""
        try:
            while stale := self.stale_players[room_id]:
                self.stale_players[room_id], start = set(), time.monotonic()
                version, views = await in_thread(_views_if_any, room_id, stale)
                self._offer(room_id, stale, version, views)
                await asyncio.sleep(min(LONGEST_REST, REST * (time.monotonic() - start)))
        except Error as error:
            logger.warning("A room's pages were not brought up to date: %s", error)
            # So that the next check reads it for everyone.
            self.versions[room_id] = -1
        finally:
            del self.stale_players[room_id]

    def _offer(self, room_id: int, read: set[int], version: int, views: dict[int, Json]) -> None:
        if not (players := self.followers.get(room_id)):
            return
        for player_id in read & players.keys():
            for follower in players[player_id]:
                follower.offer(views.get(player_id))
        if views:
            self.attendance[room_id] = next(iter(views.values()))["attendance"]
        if self.versions.get(room_id) != version:
            self.versions[room_id] = version
            self.refresh(room_id, players.keys() - read)

    async def _listen(self) -> None:
        self.channel = await self.layer.new_channel()
        self.is_listening.set()
        while True:
            match await self.layer.receive(self.channel):
                case {"type": "room.changed", "room": room_id, "players": player_ids}:
                    self.refresh(room_id, player_ids)
                case {"type": "layer.resumed"}:
                    for room_id in self.followers:
                        self.refresh(room_id)

    async def _check_each_second(self) -> None:
        """Find the deadlines that are due, and the changes whose broadcast was lost."""
        while True:
            await asyncio.sleep(1 + SECONDS_AFTER_THE_HEARTBEAT - time.time() % 1)
            if self.followers:
                with suppress(Error):
                    for room in await in_thread(_rooms, list(self.followers)):
                        self._check(room)

    def _check(self, room: Room) -> None:
        if room.pk not in self.followers:
            return
        self.attendance[room.pk] = attendance_of(room)
        if room.version > self.versions.get(room.pk, room.version):
            self.refresh(room.pk)
        if room.deadline and room.deadline <= timezone.now() and room.pk not in self.ending:
            self.ending.add(room.pk)
            task = self._start(self._apply_deadline(room, room.deadline))
            task.add_done_callback(lambda task: self.ending.discard(room.pk))

    async def _apply_deadline(self, room: Room, deadline: datetime) -> None:
        with suppress(Error, Room.DoesNotExist):
            for _ in range(TRIES_A_SECOND):
                if arrivals.handled_until() >= deadline and await in_thread(apply_deadline, room):
                    # Nobody here need wait for the channel layer, which may even be down.
                    self.refresh(room.pk, list(self.followers.get(room.pk, ()))[:1])
                    break
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        # In a context of its own, or it would keep that of the socket that started it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task


def feed() -> Feed:
    return _feed_of(asyncio.get_running_loop())


@cache
def _feed_of(loop: asyncio.AbstractEventLoop) -> Feed:
    return Feed()


def _views_if_any(room_id: int, player_ids: set[int]) -> tuple[int, dict[int, Json]]:
    try:
        return views_of(room_id, player_ids)
    except Room.DoesNotExist:
        return 0, {}


def _rooms(room_ids: list[int]) -> list[Room]:
    return list(with_attendance(Room.objects.filter(pk__in=room_ids).only("version", "deadline")))
