"""Opening, joining and closing tables. Turns go through games.actions."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Refusal
from games import chance
from games.actions import begin, seat_or_refuse
from games.events import announce
from games.models import Kind, Status
from games.referees import locked

from .engine import bots
from .lexicons.models import WordList
from .models import ChevaletGame, state_of


@transaction.atomic
def open_table(player: Player, *, turn_time: timedelta) -> ChevaletGame:
    return _seat_host(player, _drawn_by_lot(turn_time))


@transaction.atomic
def join_table(player: Player, game: ChevaletGame) -> None:
    game = locked(game)
    if game.seats.filter(player=player).exists():
        return
    if game.status == Status.CALLED_OFF:
        raise Refusal("table_closed", _("Cette table a été fermée."))
    if game.status != Status.WAITING:
        raise Refusal("table_full", _("Quelqu’un vient de prendre cette place."))
    game.seats.create(index=1, player=player)
    begin(game, to_move=game.first_seat)


@transaction.atomic
def close_table(player: Player, game: ChevaletGame) -> None:
    game = locked(game)
    seat_or_refuse(game, player)
    if game.started_at:
        raise Refusal("already_started", _("La partie a commencé : un adversaire vous a rejoint."))
    game.status, game.ended_at = Status.CALLED_OFF, timezone.now()
    game.save(update_fields=["status", "ended_at"])
    announce(game)


def start_bot_game(player: Player, *, turn_time: timedelta | None) -> ChevaletGame:
    game = _drawn_by_lot(turn_time)
    game.bot_version = bots.VERSION
    return _start_against_bot(player, game)


def start_sealed_game(
    player: Player,
    *,
    seed: str,
    until: datetime,
    turn_time: timedelta,
    word_list: WordList,
    bot_version: int,
) -> ChevaletGame:
    game = ChevaletGame(
        seed=seed,
        sealed_until=until,
        turn_time=turn_time,
        word_list=word_list,
        bot_version=bot_version,
        first_seat=0,
        two_ended_bag=True,
    )
    return _start_against_bot(player, game)


def _drawn_by_lot(turn_time: timedelta | None) -> ChevaletGame:
    seed = chance.new_seed()
    return ChevaletGame(
        seed=seed,
        turn_time=turn_time,
        word_list=WordList.objects.default(),
        first_seat=chance.number_below(2, seed, "first"),
    )


def _seat_host(player: Player, game: ChevaletGame) -> ChevaletGame:
    game.kind, game.state = Kind.CHEVALET, state_of(game.opening)
    game.save()
    game.seats.create(index=0, player=player)
    return game


@transaction.atomic
def _start_against_bot(player: Player, game: ChevaletGame) -> ChevaletGame:
    _seat_host(player, game)
    game.seats.create(index=1, bot_level=bots.MIDDLING)
    begin(game, to_move=game.first_seat)
    return game
