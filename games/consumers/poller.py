"""Polls the database for all the sockets of a web process at once."""

import asyncio
import logging
from datetime import datetime
from itertools import count
from typing import NamedTuple, Self

from django.db import Error, transaction
from django.utils import timezone

from accounts.api.keys import working_keys
from accounts.models import Player
from games.models import Game
from games.referees import Json
from games.threads import in_background

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_POLLS = 2
POLLS_BETWEEN_PRESENCE_UPDATES = 15
PARTS_OF_A_POLL = 4


class Milestone(NamedTuple):
    number: int
    status: str
    deadline: datetime | None

    @classmethod
    def of(cls, view: Json) -> Self:
        deadline = view["deadline"] and datetime.fromisoformat(view["deadline"])
        return cls(view["number"], view["status"], deadline)


class Poller:
    """Records who is online, and finds moves and revoked keys whose broadcast was lost."""

    def __init__(self) -> None:
        # Ids, by socket.
        self.players: dict[object, int] = {}
        self.games: dict[object, int] = {}
        self.keys: dict[object, int] = {}
        self.milestones: dict[int, Milestone] = {}
        self.dead_keys: set[int] = set()
        self.task: asyncio.Task[None] | None = None

    def start(self) -> None:
        if self.task is None or self.task.done():
            self.task = asyncio.create_task(self.run())

    def forget(self, socket: object) -> None:
        self.players.pop(socket, None)
        self.games.pop(socket, None)
        self.keys.pop(socket, None)

    async def run(self) -> None:
        for poll in count():
            if not self.players:
                return
            try:
                await self.poll_games()
                self.dead_keys = await in_background(_dead_keys, set(self.keys.values()))
                if poll % POLLS_BETWEEN_PRESENCE_UPDATES == 0:
                    await in_background(_mark_seen, set(self.players.values()))
            except Error as error:
                logger.warning("Open games were not checked: %s", error)

    async def poll_games(self) -> None:
        """Read a few at a time, over the whole pause: a thousand at once would hold up moves."""
        for part in range(PARTS_OF_A_POLL):
            await asyncio.sleep(SECONDS_BETWEEN_POLLS / PARTS_OF_A_POLL)
            if ids := [id_ for id_ in set(self.games.values()) if id_ % PARTS_OF_A_POLL == part]:
                self.milestones |= await in_background(_milestones, ids)
        self.milestones = {
            id_: self.milestones[id_] for id_ in self.games.values() if id_ in self.milestones
        }


def _milestones(game_ids: list[int]) -> dict[int, Milestone]:
    rows = Game.objects.filter(pk__in=game_ids).values_list(
        "pk", "move_count", "status", "deadline"
    )
    return {row[0]: Milestone(*row[1:]) for row in rows}


def _dead_keys(key_ids: set[int]) -> set[int]:
    return key_ids - set(working_keys().filter(pk__in=key_ids).values_list("pk", flat=True))


def _mark_seen(player_ids: set[int]) -> None:
    # Rows that are locked are skipped, so that two processes cannot deadlock on them.
    with transaction.atomic():
        players = Player.objects.filter(pk__in=player_ids)
        free = players.select_for_update(no_key=True, skip_locked=True)
        Player.objects.filter(pk__in=free.values("pk")).update(last_seen_at=timezone.now())


poller = Poller()
