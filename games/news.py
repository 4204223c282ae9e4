"""Tell the pages around the games that something they list has changed.

The news holds no data: a page asks again for its part, and so the views alone decide who sees what.
"""

from accounts.broadcast import broadcast, sockets_of

from .models import Game

EVERYONE = "news"
# Topics, which a page hears as htmx events such as "news:tables".
TABLES, MINE = "tables", "mine"
# Stands for every topic.
ALL = "all"


def tell_everyone(topic: str) -> None:
    broadcast(EVERYONE, {"type": "news", "topic": topic})


def tell(player_id: int) -> None:
    broadcast(sockets_of(player_id), {"type": "news", "topic": MINE})


def of_game(game: Game) -> None:
    """A game has been opened, started or ended."""
    players = {game.invitee_id, *game.seats.values_list("player", flat=True)}
    for player_id in filter(None, players):
        tell(player_id)
    if not game.is_private:
        tell_everyone(TABLES)
