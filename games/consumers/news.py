from games import events, news
from games.models import Game
from games.referees import Json
from games.threads import in_background

from .base import PlayerConsumer

TOPICS = ("tables", "mine", "ranking", "rounds")


class NewsConsumer(PlayerConsumer):
    """Says which lists have changed, for a client that fetches them itself."""

    is_urgent = False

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
        topic = event["topic"].partition(":")[0]
        if topic == news.MINE:
            await self.follow_games()
        if topic in TOPICS:
            await self.tell(news=topic)

    async def game_moved(self, event: Json) -> None:
        await self.tell(news=news.MINE)

    async def follow_games(self) -> None:
        """Join the groups of the player's games, so that a move needs no second broadcast."""
        games = Game.objects.unfinished_of(self.player_id)
        for game_id in await in_background(lambda: list(games.values_list("pk", flat=True))):
            await self.listen_to(events.group_of(game_id))
