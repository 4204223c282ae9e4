"""A room's sockets. docs/developing/formats.md lists their messages."""

import asyncio
from contextlib import suppress
from typing import Any

from accounts.models import Player
from accounts.shared.refusals import Refusal
from games.consumers.game import SECONDS_BETWEEN_PONGS
from games.consumers.inbox import DatingConsumer
from games.consumers.live import LivePartsConsumer
from games.consumers.rate_limits import commands_of
from games.protocol import Message, Ping, Submission, Subscription, read_message, unreadable
from games.referees import Json
from games.threads import in_thread

from . import moves
from .access import check_may_open, no_such_room, room_with
from .batches import SentPlay, hold_with_others
from .feed import feed
from .models import Room
from .sight import remaining_ms, with_time_left


class RoomFollower(DatingConsumer):
    """Follows one room for a player, its host or a spectator. A subclass says how to show it."""

    room: Room
    view: Json | None = None

    async def present(self, view: Json) -> None:
        raise NotImplementedError

    async def pass_on(self, number: int, command: str) -> None:
        await in_thread(self.submit, number, command)

    def submit(self, number: int, command: str) -> None:
        moves.submit(
            self.player(), self.room, number=number, command=command, arrived_at=self.arrived_at
        )

    def admit(self, player: Player) -> None:
        self.room = room_with(self.scope["url_route"]["kwargs"]["code"])
        check_may_open(player, self.room)

    async def welcome(self) -> None:
        self.has_news = asyncio.Event()
        await feed().follow(self.room.pk, self)
        self.routine = asyncio.create_task(self.keep_current())

    async def show_afresh(self) -> None:
        """Nothing to do: the feed refreshes all its sockets at once."""

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:
            if hasattr(self, "has_news"):
                await feed().unfollow(self.room.pk, self)

    def offer(self, view: Json | None) -> None:
        if view is None or self.view is None or _essence(view) != _essence(self.view):
            self.has_news.set()
        self.view = view

    async def keep_current(self) -> None:
        """Send each new view, and a pong after a silence. A slow link skips views."""
        await self.has_news.wait()
        while self.is_admitted:
            if self.view is None:
                await self.turn_away(no_such_room())
            elif self.has_news.is_set():
                self.has_news.clear()
                await self.present(with_time_left(self.view))
            else:
                await self.after_a_silence()
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS_BETWEEN_PONGS):
                    await self.has_news.wait()

    async def after_a_silence(self) -> None:
        await self.pong()

    async def pong(self) -> None:
        if self.view:
            attendance = feed().attendance.get(self.room.pk, self.view["attendance"])
            await self.tell(
                pong={"remaining_ms": remaining_ms(self.view), "attendance": attendance}
            )

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            await self.handle(read_message(text_data))
        except Refusal as refusal:
            is_final = refusal.code in ("signed_out", "key_invalid", "no_such_game")
            await (self.turn_away if is_final else self.refuse)(refusal)

    async def handle(self, message: Message) -> None:
        match message:
            case Submission(number, commands):
                for command in commands:
                    await self.obey(number, command)
            case Ping():
                await self.pong()
            case _:
                raise unreadable()

    async def obey(self, number: int, command: str) -> None:
        try:
            commands_of(self.player_id).spend()
            await self.pass_on(number, command)
        except Refusal as refusal:
            refusal.details.update(number=number, command=command)
            raise
        # The sender need not wait for the channel layer, which may even be down.
        feed().refresh(self.room.pk, [self.player_id])


class RoomConsumer(RoomFollower, LivePartsConsumer):
    """The socket of a player's table, the hall's screen and the page of slips."""

    async def handle(self, message: Message) -> None:
        if isinstance(message, Subscription):
            await self.subscribe(message)
        else:
            await super().handle(message)

    async def pass_on(self, number: int, command: str) -> None:
        play = SentPlay(self.player, number, command, self.arrived_at)
        if not (command.startswith("lay ") and await hold_with_others(self.room, play)):
            await super().pass_on(number, command)

    async def present(self, view: Json) -> None:
        await self.tell(view=view)


def _essence(view: Json) -> Json:
    return {**view, "attendance": None}
