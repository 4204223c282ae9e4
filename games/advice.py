"""Hints and verdicts in a training game. A worker finds them, and the cache keeps them."""

from contextlib import suppress

from django.core.cache import cache
from django.utils.translation import gettext as _
from redis import RedisError

from accounts.models import Player
from accounts.shared.broadcast import broadcast
from accounts.shared.rate_limits import spend
from accounts.shared.refusals import Refusal

from .access import seat_or_refuse
from .actions import enqueue
from .events import group_of
from .models import Game
from .referees import Json, referee_of, reloaded

SECONDS_ADVICE_IS_KEPT = 300
# After this, a question that got no answer is put to a worker again.
SECONDS_TO_ANSWER = 10


def ask(player: Player, game: Game, question: str) -> Json | None:
    """Return the answer about this position, or None and have a worker send it to the sockets.

    Asking again costs nothing.
    """
    game = reloaded(game)
    _check_question(player, game, question)
    key = _advice_key(game, question)
    advice: Json | None = None
    # Without Redis, no worker would hear the question.
    with suppress(RedisError):
        advice = cache.get(key)
        if advice is None and not cache.has_key(f"{key}:asked"):
            spend("advice", player.pk)
            _take_place_in_queue(player, game)
            cache.set(f"{key}:asked", True, SECONDS_TO_ANSWER)
            enqueue("advise", game.pk, game.move_count, question)
    return advice


def answer(game: Game, number: int, question: str) -> None:
    game = reloaded(game)
    key = _advice_key(game, question)
    advice = None
    if game.move_count == number and not cache.has_key(key):
        advice = {"question": question, "number": number, **referee_of(game).advice(game, question)}
        cache.set(key, advice, SECONDS_ADVICE_IS_KEPT)
    place = _place_key(game.table[0].player_id)
    if cache.get(place) == game.pk:
        cache.delete(place)
    if advice:
        broadcast(group_of(game.pk), {"type": "game.advised", "advice": advice})


def _take_place_in_queue(player: Player, game: Game) -> None:
    """A player gets advice in one game at a time, so that nobody can fill the worker's queue."""
    if cache.get_or_set(_place_key(player.pk), game.pk, SECONDS_TO_ANSWER) != game.pk:
        message = _("Une recherche est en cours dans une autre de vos parties : un instant.")
        raise Refusal("throttled", message, retry_after=1)


def _place_key(player_id: int | None) -> str:
    return f"advising:{player_id}"


def _check_question(player: Player, game: Game, question: str) -> None:
    seat = seat_or_refuse(game, player)
    if not game.is_training:
        raise Refusal("not_training", _("Les indices sont réservés à l’entraînement."))
    if question not in referee_of(game).questions:
        raise Refusal("no_such_question", _("Ce jeu ne répond pas à cette question."))
    if game.to_move != seat.index:
        raise Refusal("out_of_turn", _("Ce n’est pas votre tour."))


def _advice_key(game: Game, question: str) -> str:
    return f"advice:{game.code}:{game.move_count}:{question}"
