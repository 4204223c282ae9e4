"""A player's badges, as pages and the API show them."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.models import Player
from accounts.shared.closing_time import closing_on, evening_of

from .badges import Badge, all_badges
from .models import Progress

NEAREST = 3


class Step(NamedTuple):
    badge: Badge
    reached: int = 0
    earned_at: datetime | None = None


def steps_of(player: Player) -> list[Step]:
    """Return every badge, with the player's progress."""
    rows = player.progress.values_list("badge", "count", "earned_at")
    stored = {badge_id: rest for badge_id, *rest in rows}
    return [Step(badge, *stored.get(badge.id, ())) for badge in all_badges().values()]


def nearest(steps: list[Step]) -> list[Step]:
    """Return the badges that lack least, and only the next of a series."""
    left: dict[str, Step] = {}
    for step in steps:
        if not step.earned_at:
            left.setdefault(step.badge.feat, step)
    by_share = sorted(left.values(), key=lambda it: (-it.reached / it.badge.goal, it.badge.tokens))
    return by_share[:NEAREST]


def earned_by(player: Player, viewer: Player) -> list[Step]:
    """Others see a badge after the next closing, since it may tell how an attempt went."""
    last_closing = closing_on(evening_of(timezone.now()) - timedelta(days=1))
    return [
        step
        for step in steps_of(player)
        if step.earned_at and (viewer == player or step.earned_at < last_closing)
    ]


def untold_badges(player_ids: Collection[int]) -> dict[int, tuple[str, ...]]:
    untold = defaultdict(list)
    rows = Progress.objects.filter(player__in=player_ids, is_untold=True)
    for player_id, badge_id in rows.values_list("player", "badge"):
        untold[player_id].append(badge_id)
    return {player_id: tuple(sorted(own)) for player_id, own in untold.items()}


def note_told(player: Player) -> bool:
    return bool(player.progress.filter(is_untold=True).update(is_untold=False))
