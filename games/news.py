"""Tell the pages around the games that something they list has changed.

The news holds no data: a page asks again for its part, and so the views alone decide who sees what.
"""

from .broadcast import broadcast
from .models import Game

EVERYONE = "news"
# Topics, which a page hears as the htmx events "news:tables" and "news:mine".
TABLES, MINE = "tables", "mine"


def group_of(player_id: int) -> str:
    return f"news.{player_id}"


def of_game(game: Game) -> None:
    """A game has been opened, started or ended."""
    players = {game.invitee_id, *game.seats.values_list("player", flat=True)}
    for player_id in filter(None, players):
        broadcast(group_of(player_id), {"type": "news", "topic": MINE})
    if not game.is_private:
        broadcast(EVERYONE, {"type": "news", "topic": TABLES})
