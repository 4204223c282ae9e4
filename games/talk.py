"""Free text between the two players of a table, where the site allows it. Spectators see none."""

from django.db.models import QuerySet

from accounts.chat import reading, writing
from accounts.chat.models import Message
from accounts.models import Player

from .access import seat_or_refuse
from .models import Game
from .phrases import listener_of


def write(player: Player, game: Game, text: str) -> Message:
    return writing.post(player, text=text, game_code=game.code, recipient=listener_of(player, game))


def conversation(player: Player, game: Game) -> QuerySet[Message]:
    seat_or_refuse(game, player)
    return reading.seen_by(player, evening=None, game_code=game.code)
