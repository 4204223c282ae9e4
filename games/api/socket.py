import asyncio
import logging
from typing import Any

from django.db import Error

from games.consumers.poller import SECONDS_BETWEEN_POLLS, Milestone
from games.consumers.table import TableConsumer
from games.events import is_awaiting
from games.protocol import Message, Submission
from games.referees import Json
from games.threads import in_thread

from . import fair_play
from .keyed_socket import KeyedSocket
from .serializers import advice_data, game_data

logger = logging.getLogger(__name__)


class GameSocket(KeyedSocket, TableConsumer):
    """A game's events for a program, in the same JSON as the HTTP API."""

    def __init__(self) -> None:
        super().__init__()
        # Events and the regular checks take turns, or a state could overtake a newer one.
        self.turn = asyncio.Lock()

    async def welcome(self) -> None:
        await super().welcome()
        self.routine = asyncio.create_task(self.keep_catching_up())

    async def handle(self, message: Message) -> None:
        # A batch's commands are counted one by one, as they are played.
        if not isinstance(message, Submission):
            await in_thread(self.count_request)
        await super().handle(message)

    def submit(self, number: int, command: str) -> Json:
        self.player()
        return fair_play.submit(
            self.key, self.game, number=number, command=command, arrived_at=self.arrived_at
        )

    async def submit_in_order(self, number: int, command: str) -> Json:
        await in_thread(self.count_request)
        return await super().submit_in_order(number, command)

    async def present(self, view: Json, shown: Json | None) -> None:
        if shown is not None:
            view = self.shown = {**view, "moves": [*shown["moves"], *view["moves"]]}
        await self.tell(game=game_data(view))

    async def pong(self) -> None:
        if is_awaiting(self.shown) and self.shown["turn_ms"]:
            await self.tell(pong={"remaining_ms": self.shown["turn_ms"]})
        else:
            await super().pong()

    async def game_advised(self, event: Json) -> None:
        await self.tell(advice=advice_data(event["advice"]))

    # A page pings when it hears nothing, and so recovers what the channel layer has lost.
    # A program need only listen.

    async def keep_catching_up(self) -> None:
        while self.is_admitted:
            await asyncio.sleep(SECONDS_BETWEEN_POLLS / 2)
            try:
                await self.dispatch({"type": "catch.up"})
            except (Error, OSError) as error:
                logger.warning("A socket could not catch up: %s", error)

    async def catch_up(self, event: Json) -> None:
        if self.has_dead_key:
            await self.player_changed(event)
        elif self.may_be_behind():
            view = await in_thread(self.read_view)
            if Milestone.of(view) != Milestone.of(self.shown):
                await self.show(view, None)

    async def dispatch(self, message: dict[str, Any]) -> None:
        async with self.turn:
            await super().dispatch(message)
