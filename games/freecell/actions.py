from datetime import datetime

from django.db import transaction

from accounts.models import Player
from games.actions import begin
from games.models import Kind

from .engine.deals import random_winnable_number
from .models import FreeCellGame, state_of


def start_game(player: Player) -> FreeCellGame:
    return _start(player, FreeCellGame(deal_number=random_winnable_number()))


def start_sealed_game(player: Player, *, seed: str, until: datetime) -> FreeCellGame:
    return _start(player, FreeCellGame(seed=seed, sealed_until=until))


@transaction.atomic
def _start(player: Player, game: FreeCellGame) -> FreeCellGame:
    game.kind, game.state = Kind.FREECELL, state_of(game.opening)
    game.save()
    game.seats.create(index=0, player=player)
    begin(game, to_move=0)
    return game
