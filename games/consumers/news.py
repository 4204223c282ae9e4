from games import events, news
from games.models import Game
from games.referees import Json
from games.threads import in_thread

from .base import PlayerConsumer


class NewsConsumer(PlayerConsumer):
    """The socket of every page that is not a game."""

    async def welcome(self) -> None:
        await self.listen_to(news.EVERYONE)
        await self.follow_games()
        await self.tell(pong={})

    async def show_afresh(self) -> None:
        await self.follow_games()
        await self.tell(news=news.ALL)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.tell(pong={})

    async def news(self, event: Json) -> None:
        if event["topic"] == news.MINE:
            await self.follow_games()
        await self.tell(news=event["topic"])

    async def game_moved(self, event: Json) -> None:
        await self.tell(news=news.MINE)

    async def follow_games(self) -> None:
        """Overhear the player's games, so that a move needs no second broadcast."""
        games = Game.objects.unfinished_of(self.player_id)
        for game_id in await in_thread(lambda: list(games.values_list("pk", flat=True))):
            await self.listen_to(events.group_of(game_id))
