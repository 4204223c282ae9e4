"""« Jouer »: a game with whoever waits on the same terms, or with a bot until someone comes."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction

from accounts.blocks import avoided_ids
from accounts.models import Player
from accounts.shared.refusals import Refusal
from games.models import Source, Status

from . import actions
from .engine import bots
from .lexicons.models import WordList
from .lobby import waiting_hosts
from .models import ChevaletGame


@transaction.atomic
def find_game(
    player: Player,
    *,
    turn_time: timedelta | None,
    is_rated: bool = False,
    word_list: WordList | None = None,
    level: int = bots.MIDDLING,
    game_clock: str = "",
    is_strict: bool = False,
) -> ChevaletGame:
    """Return the game to go to. If it is against a bot, a table of the player's is waiting too."""
    word_list = word_list or WordList.objects.default()
    # Two who press at once take turns, so that the second finds the first's table.
    WordList.objects.select_for_update(no_key=True).values("pk").get(pk=word_list.pk)
    terms: dict[str, object] = {
        "turn_time": turn_time,
        "game_clock": game_clock,
        "is_strict": is_strict,
        "is_rated": is_rated,
        "word_list": word_list,
    }
    # A second tap leads to the game that the first one found.
    if found := ChevaletGame.objects.awaiting(player).filter(source=Source.FREE).first():
        return found
    if found := _join_first(player, terms):
        return found
    actions.open_table(player, **terms, is_quick=True)  # type: ignore[arg-type]
    return _bot_game(player, level, word_list)


def _join_first(player: Player, terms: dict[str, object]) -> ChevaletGame | None:
    left_out = {player.pk, *avoided_ids([player.pk]).get(player.pk, ())}
    ids = [game_id for game_id, host in waiting_hosts() if host not in left_out]
    for game in ChevaletGame.objects.filter(pk__in=ids, **terms).order_by("created_at", "pk"):
        try:
            actions.join_table(player, game)
        except Refusal as refusal:
            if refusal.code == "too_many_games":
                raise
        else:
            stop_looking(player)
            return game
    return None


def stop_looking(player: Player) -> None:
    for table in ChevaletGame.objects.unfinished_of(player).filter(is_quick=True, started_at=None):
        # Someone may have just sat down.
        with suppress(Refusal):
            actions.close_table(player, table)


def _bot_game(player: Player, level: int, word_list: WordList) -> ChevaletGame:
    """It has no clock, so it can be left when someone comes, and taken up at the next wait."""
    begun = ChevaletGame.objects.unfinished_of(player).filter(
        status=Status.PLAYING,
        source=Source.FREE,
        turn_time=None,
        game_clock="",
        is_strict=False,
        is_training=False,
        seats__bot_level=level,
    )
    return begun.order_by("-pk").first() or actions.start_bot_game(
        player, turn_time=None, level=level, word_list=word_list
    )
