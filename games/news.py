"""Say that something which pages show has changed.

The news holds no data. Each web process reads the live parts that follow its topic again.
"""

from accounts.shared import broadcast

from .models import Game

EVERYONE = broadcast.EVERYONE
# A public table has been opened, joined or left.
TABLES = "tables"
# One of a player's games has been opened, started or ended, or something else of theirs has come.
MINE = broadcast.MINE
# A move has been played in one of them.
TURN = "turn"
# Sealed games have run out of time, or been struck off.
SEALS = "seals"
# Stands for every topic.
ALL = "all"


def tell_everyone(topic: str) -> None:
    broadcast.tell_everyone(topic)


def tell(player_id: int) -> None:
    broadcast.tell_player(player_id)


def of_game(game: Game) -> None:
    """A game has been opened, started or ended."""
    for player_id in filter(None, {game.invitee_id, *(seat.player_id for seat in game.table)}):
        tell(player_id)
    if not game.is_private:
        tell_everyone(TABLES)
