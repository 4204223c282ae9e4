import asyncio
import re
import time

from django.http import QueryDict
from django.template.loader import render_to_string

from games import actions
from games.referees import Json, referee_of, reloaded
from games.rendering import for_scripts, table_context
from games.threads import in_thread

from .table import TableConsumer

# A page pings after 4 s of quiet, and answering costs several times more than speaking first.
SECONDS_BETWEEN_PONGS = 3.0
# Sockets wake together, as waking the event loop costs more than a pong.
TICK = 0.05
SHOWN = re.compile(r'\{\s*"shown"\s*:\s*true\s*\}')


class GameConsumer(TableConsumer):
    """A game's page, which gets the HTML of what has changed."""

    async def welcome(self) -> None:
        self.sees_at_once = "says_when_shown" not in QueryDict(self.scope["query_string"])
        await super().welcome()
        self.routine = asyncio.create_task(self.keep_link_alive())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if SHOWN.fullmatch(text_data or ""):
            await self.note_shown()
        else:
            await super().receive(text_data, bytes_data)

    async def note_shown(self) -> None:
        """The page is on its player's screen, with the last view that it was sent."""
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
            # Left in silence, a page pings, and catches up.
            if not self.may_be_behind():
                await self.pong()

    async def present(self, view: Json, shown: Json | None) -> None:
        context = table_context(self.game, view, shown)
        html = render_to_string(referee_of(self.game).update_template, context)
        # An open page would otherwise hold every move of its game in memory.
        self.shown = for_scripts(view)
        await self.tell(view=self.shown, html=html)
