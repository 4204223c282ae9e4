"""A player's figures over time. Duplicate has its own, as its scores are twice as high."""

from collections.abc import Callable
from datetime import date, timedelta
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from .models import Performance

RECENT_GAMES = 10
FEWEST_POINTS, MOST_POINTS = 6, 30
GAMES_READ = 2000
# Each gives the first day of a date's period. The longest that has enough points is charted.
PERIODS: dict[str, Callable[[date], date]] = {
    "month": lambda day: day.replace(day=1),
    "week": lambda day: day - timedelta(days=day.weekday()),
    "day": lambda day: day,
}


class Figures(NamedTuple):
    first_day: date
    games: int
    percentage: float
    # Means for a game, or None if all were cut short.
    score: float | None = None
    full_racks: float | None = None


class Trend(NamedTuple):
    is_duplicate: bool
    recent: Figures
    # What each of the points stands for: "game", or a key of PERIODS.
    period: str
    points: list[Figures]


def counted(player_id: int) -> QuerySet[Performance]:
    return Performance.objects.filter(player=player_id).exclude(game__is_struck_off=True)


def trends_of(player_id: int) -> list[Trend]:
    latest = counted(player_id).filter(possible__gt=0).order_by("-played_at", "-pk")[:GAMES_READ]
    performances = list(latest)[::-1]
    kinds = [[it for it in performances if bool(it.room_id) == kind] for kind in (False, True)]
    return [_trend(games) for games in kinds if games]


def _trend(games: list[Performance]) -> Trend:
    period, points = _by_period(games)
    recent = _figures(_day(games[-RECENT_GAMES:][0]), games[-RECENT_GAMES:])
    return Trend(bool(games[0].room_id), recent, period, points[-MOST_POINTS:])


def _by_period(games: list[Performance]) -> tuple[str, list[Figures]]:
    for name, start_of in PERIODS.items():
        groups = groupby(zip(map(start_of, map(_day, games)), games, strict=True), lambda it: it[0])
        points = [_figures(day, [game for _, game in group]) for day, group in groups]
        if len(points) >= FEWEST_POINTS:
            return name, points
    return "game", [_figures(_day(game), [game]) for game in games]


def _day(performance: Performance) -> date:
    return timezone.localdate(performance.played_at)


def _figures(first_day: date, games: list[Performance]) -> Figures:
    # Rounded down, as in an analysis, so that 100 means no point missed.
    percentage = 1000 * sum(it.points for it in games) // sum(it.possible for it in games) / 10
    whole = [(it.score, it.full_racks) for it in games if it.score is not None]
    means = [round(fmean(column), 1) for column in zip(*whole, strict=True)]
    return Figures(first_day, len(games), percentage, *means)
