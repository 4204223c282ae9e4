from django.template.loader import render_to_string

from games.referees import Json, referee_of
from games.rendering import for_scripts, table_context

from .table import TableConsumer


class GameConsumer(TableConsumer):
    """A game's page, which gets the HTML of what has changed."""

    async def present(self, view: Json, shown: Json | None) -> None:
        context = table_context(self.game, view, shown)
        html = render_to_string(referee_of(self.game).update_template, context)
        # An open page would otherwise hold every move of its game in memory.
        self.shown = for_scripts(view)
        await self.tell(view=self.shown, html=html)
