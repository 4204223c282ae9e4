import asyncio
import time

from django.http import QueryDict
from django.template.loader import render_to_string

from games import actions
from games.protocol import Message, Shown, Subscription
from games.referees import Json, referee_of, reloaded
from games.rendering import for_scripts, table_context
from games.threads import in_thread

from .live import LivePartsConsumer
from .table import TableConsumer

# A page pings after 4 s of quiet. Sending a pong before then costs far less than answering.
SECONDS_BETWEEN_PONGS = 3.0
# Sockets wake together, as waking the event loop costs more than a pong.
TICK = 0.05


class GameConsumer(TableConsumer, LivePartsConsumer):
    """A game's page, which gets the HTML of what has changed."""

    async def welcome(self) -> None:
        options = QueryDict(self.scope["query_string"])
        self.sees_at_once = "says_when_shown" not in options
        self.takes_abridged = "abridged" in options
        await super().welcome()
        self.routine = asyncio.create_task(self.keep_link_alive())

    async def handle(self, message: Message) -> None:
        match message:
            case Subscription():
                await self.subscribe(message, self.game.pk)
            case Shown():
                await self.note_shown()
            case _:
                await super().handle(message)

    async def note_shown(self) -> None:
        if self.seat is None:
            return
        if self.shown["is_over"]:
            await in_thread(actions.note_end_seen, self.game, self.seat)
        elif self.shown["seats"][self.seat]["is_awaited"]:
            await in_thread(self.note_opened, self.seat)
            # The sender need not wait for the channel layer, which may even be down.
            await self.show_everything()

    def note_opened(self, seat_index: int) -> None:
        game = reloaded(self.game)
        actions.note_opened(game, game.table[seat_index])

    async def keep_link_alive(self) -> None:
        while self.is_admitted:
            await asyncio.sleep(SECONDS_BETWEEN_PONGS - time.monotonic() % TICK)
            # A page that is behind gets no pong, so it pings and is sent the whole state.
            if not self.may_be_behind():
                await self.pong()

    async def present(self, view: Json, shown: Json | None) -> None:
        context = table_context(self.game, view, shown)
        html = render_to_string(referee_of(self.game).update_template, context)
        # An open page would otherwise hold every move of its game in memory.
        self.shown = for_scripts(view)
        is_abridged = shown is not None and self.takes_abridged
        sent = referee_of(self.game).abridged(self.shown) if is_abridged else self.shown
        await self.tell(view=sent, html=html)
