"""The evenings that a player has played, by month."""

import calendar
from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.models import Player
from accounts.shared.closing_time import closing_on, evening_of


class Day(NamedTuple):
    day: date
    # The first round that the player entered that evening, if any.
    round_id: int | None
    is_today: bool


class Month(NamedTuple):
    first_day: date
    # None for the days of other months.
    weeks: list[list[Day | None]]
    evenings_played: int
    earlier: date | None
    later: date | None


def rounds_by_evening(player: Player, first: date, last: date) -> dict[date, list[int]]:
    attempts = player.attempts.filter(round__closes_at__range=(closing_on(first), closing_on(last)))
    found = defaultdict(list)
    for round_id, closes_at in sorted(attempts.values_list("round", "round__closes_at").distinct()):
        found[timezone.localdate(closes_at)].append(round_id)
    return found


def month_of(player: Player, day: date | None = None) -> Month:
    """Return the month of this day or of today's evening, within the player's time on the site."""
    today = evening_of(timezone.now())
    joined = min(today, evening_of(player.date_joined))
    first = min(today, max(joined, day or today)).replace(day=1)
    last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
    played = rounds_by_evening(player, first, last)
    weeks = [
        [
            Day(it, min(played.get(it, ()), default=None), it == today)
            if first <= it <= last
            else None
            for it in week
        ]
        for week in calendar.Calendar().monthdatescalendar(first.year, first.month)
    ]
    earlier, later = first - timedelta(days=1), last + timedelta(days=1)
    return Month(
        first,
        weeks,
        len(played),
        earlier if earlier >= joined else None,
        later if later <= today else None,
    )
