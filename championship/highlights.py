"""What stood out in a closed round, besides its podium. It is for those who see the ranking."""

from contextlib import suppress
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import F, OuterRef, Subquery
from redis import RedisError

from accounts.models import Player
from games.chevalet.ratings.models import BestWord
from games.models import Kind, Outcome

from .models import Round, Sanction, Standing

SECONDS_KEPT = 3600


class Highlight(NamedTuple):
    player: Player
    # The word's points, the places gained, or the moves.
    figure: int
    word: str = ""


def highlights_of(round_: Round) -> dict[str, Highlight]:
    """Return those that exist, of `best_word`, `fewest_moves` and `biggest_climb`."""
    # Each reads the whole round, and only a sanction changes it.
    key, found = f"highlights:{round_.pk}:{Sanction.objects.count()}", None
    with suppress(RedisError):
        found = cache.get(key)
    if found is None:
        found = {name: row for name, find in _FINDERS.items() if (row := find(round_))}
        with suppress(RedisError):
            cache.set(key, found, SECONDS_KEPT)
    players = Player.objects.in_bulk([row[0] for row in found.values()])
    return {name: Highlight(players[pk], *rest) for name, (pk, *rest) in found.items()}


def _best_word(round_: Round) -> tuple[int, int, str] | None:
    counted = round_.attempts.filter(counts=True, game__is_struck_off=False)
    words = BestWord.objects.filter(game__in=counted.values("game"))
    return words.order_by("-score", "pk").values_list("player", "score", "word").first()


def _fewest_moves(round_: Round) -> tuple[int, int] | None:
    if round_.kind != Kind.FREECELL:
        return None
    wins = round_.attempts.filter(
        counts=True, game__is_struck_off=False, game__seats__outcome=Outcome.WON
    )
    rows = wins.order_by("ended_at").values_list("player", "game__state__moves")
    return min(rows, key=lambda row: row[1], default=None)


def _biggest_climb(round_: Round) -> tuple[int, int] | None:
    """Among those who were also ranked in the round before."""
    earlier = Round.objects.filter(kind=round_.kind, is_void=False, closes_at__lt=round_.closes_at)
    before = Standing.objects.filter(round=earlier.closed().first(), player=OuterRef("player"))
    climbs = round_.standings.annotate(gain=Subquery(before.order_by().values("rank")) - F("rank"))
    climbs = climbs.filter(gain__gt=0).order_by("-gain", "rank")
    return climbs.values_list("player", "gain").first()


_FINDERS = {"best_word": _best_word, "fewest_moves": _fewest_moves, "biggest_climb": _biggest_climb}
