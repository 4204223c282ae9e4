"""The results that players have yet to see."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone
from redis import RedisError

from accounts.shared.closing_time import evening_of

from .evening import Evening, evenings_of
from .models import Round, Standing

MOST_NOTICES = 2
SECONDS_KEPT = 900


class Untold(NamedTuple):
    prize: int
    # Later rounds have higher ids.
    round_id: int
    player_id: int
    rank: int

    @property
    def key(self) -> str:
        """With the rank, which a sanction may change, and the day on which it is told."""
        return f"evening:{self.round_id}:{self.player_id}:{self.rank}:{evening_of(timezone.now())}"


def untold_evenings(player_ids: Collection[int]) -> dict[int, tuple[Evening, ...]]:
    """Return each player's, prizes first and then the latest."""
    untold = Standing.objects.filter(player__in=player_ids, is_told=False, rank__isnull=False)
    rows = untold.values_list(*Untold._fields).order_by()
    shown: dict[int, list[Untold]] = defaultdict(list)
    for result in sorted(map(Untold._make, rows), reverse=True):
        if len(shown[result.player_id]) < MOST_NOTICES:
            shown[result.player_id].append(result)
    evenings = _evenings([result for own in shown.values() for result in own])
    return {pk: tuple(evenings[result.key] for result in own) for pk, own in shown.items()}


def _evenings(results: list[Untold]) -> dict[str, Evening]:
    """Cached: each reads a player's history, and shows on every page until it is dismissed."""
    found: dict[str, Evening] = {}
    with suppress(RedisError):
        found = cache.get_many([result.key for result in results]) if results else {}
    missing: dict[int, list[Untold]] = defaultdict(list)
    for result in results:
        if result.key not in found:
            missing[result.round_id].append(result)
    for round_id, own in missing.items():
        round_ = Round.objects.only("kind", "closes_at").get(pk=round_id)
        evenings = evenings_of([result.player_id for result in own], round_)
        fresh = {result.key: evenings[result.player_id] for result in own}
        found |= fresh
        with suppress(RedisError):
            cache.set_many(fresh, SECONDS_KEPT)
    return found
