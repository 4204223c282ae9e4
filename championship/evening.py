"""What a closed round meant for a player."""

from bisect import bisect_right
from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Exists, OuterRef, Subquery
from django.utils import timezone
from redis import RedisError

from accounts.models import Player
from accounts.shared.closing_time import next_closing

from .models import Attempt, Round, Standing

SECONDS_KEPT = 3600


class Evening(NamedTuple):
    round_id: int
    game: str
    day: date
    # None without a ranked score.
    rank: int | None = None
    score: int = 0
    prize: int = 0
    quest_points: int = 0
    # The score beat this earlier best.
    beaten_best: int | None = None
    # 0 where it is not told.
    evenings_in_a_row: int = 0
    # The round that follows it is still open.
    is_latest: bool = False


def evening_of_player(player: Player, round_: Round) -> Evening | None:
    if round_.is_void or not round_.attempts.filter(player=player).exists():
        return None
    return evenings_of([player.pk], round_)[player.pk]


def evenings_of(player_ids: Collection[int], round_: Round) -> dict[int, Evening]:
    """These players must have played the round."""
    ranked, runs = _ranked(player_ids, round_), runs_up_to(player_ids, round_.closes_at)
    about = round_.pk, round_.get_kind_display(), round_.evening
    is_latest = timezone.now() < next_closing(round_.closes_at)
    return {
        player_id: Evening(*about, *ranked.get(player_id, ()))._replace(
            evenings_in_a_row=run, is_latest=is_latest
        )
        for player_id, run in runs.items()
    }


def _ranked(player_ids: Collection[int], round_: Round) -> dict[int, tuple[Any, ...]]:
    # The nearest scores on either side, so as not to read a player's whole past.
    earlier = Round.objects.filter(
        pk=OuterRef("round"), kind=round_.kind, closes_at__lt=round_.closes_at
    )
    scores = Standing.objects.filter(Exists(earlier), player=OuterRef("player")).values("score")
    rows = round_.standings.filter(player__in=player_ids).annotate(
        as_good=Subquery(scores.filter(score__gte=OuterRef("score")).order_by("score")[:1]),
        worse=Subquery(scores.filter(score__lt=OuterRef("score")).order_by("-score")[:1]),
    )
    fields = ("player", "rank", "score", "prize", "quest_points", "as_good", "worse")
    return {
        player_id: (*result, None if as_good else worse)
        for player_id, *result, as_good, worse in rows.values_list(*fields).order_by()
    }


def runs_up_to(player_ids: Collection[int], closing: datetime) -> dict[int, int]:
    """Count evenings played, in either game. One on which the site held no round breaks no run."""
    # Once that closing has passed, nothing changes them.
    keys = {f"run:{closing.timestamp():.0f}:{each}": each for each in player_ids}
    found: dict[str, int] = {}
    with suppress(RedisError):
        found = cache.get_many(keys)
    if missing := {key: each for key, each in keys.items() if key not in found}:
        runs = _count_runs(list(missing.values()), closing)
        found |= {key: runs[each] for key, each in missing.items()}
        if closing <= timezone.now():
            with suppress(RedisError):
                cache.set_many({key: found[key] for key in missing}, SECONDS_KEPT)
    return {each: found[key] for key, each in keys.items()}


def _count_runs(player_ids: Collection[int], closing: datetime) -> dict[int, int]:
    closings = Round.objects.filter(closes_at__lte=closing).values_list("closes_at")
    attempts = Attempt.objects.filter(
        round=OuterRef("pk"), player=OuterRef(OuterRef(OuterRef("pk")))
    )
    played = Round.objects.filter(Exists(attempts), closes_at=OuterRef("closes_at"))
    last_missed = Subquery(closings.filter(~Exists(played)).order_by("-closes_at")[:1])
    missed = dict(Player.objects.filter(pk__in=player_ids).values_list("pk", last_missed))
    if missed and all(missed.values()):
        closings = closings.filter(closes_at__gt=min(missed.values()))
    since = [at for (at,) in closings.order_by("closes_at").distinct()]
    return {pk: len(since) - (bisect_right(since, at) if at else 0) for pk, at in missed.items()}
