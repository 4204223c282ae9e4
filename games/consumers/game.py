import asyncio
import time

from django.template.loader import render_to_string

from games.referees import Json, referee_of
from games.rendering import for_scripts, table_context

from .table import TableConsumer

# A page pings after 4 s of quiet, and answering costs several times more than speaking first.
SECONDS_BETWEEN_PONGS = 3.0
# Sockets wake together, as waking the event loop costs more than a pong.
TICK = 0.05


class GameConsumer(TableConsumer):
    """A game's page, which gets the HTML of what has changed."""

    async def welcome(self) -> None:
        await super().welcome()
        self.routine = asyncio.create_task(self.keep_link_alive())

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
