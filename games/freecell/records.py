"""A player's records, and the scores on one deal. Training counts for neither."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Max, Min, QuerySet

from accounts.models import Player
from games.models import Kind, Outcome, Seat, Status
from games.referees import Json

MOST_SCORES_SHOWN = 20


class Result(NamedTuple):
    code: str
    outcome: str
    score: int
    moves: int
    elapsed: int

    @property
    def seconds(self) -> int:
        return max(self.elapsed, self.moves)


@dataclass(frozen=True)
class Records:
    played: int
    won: int
    streak: int
    longest_streak: int
    best_score: Result | None
    quickest: Result | None
    shortest: Result | None


def finished_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(game__kind=Kind.FREECELL, game__status=Status.FINISHED)


def records_of(player: Player) -> Records:
    seats = finished_seats().filter(player=player, game__is_training=False)
    fields = ("game__code", "outcome", "score", "game__state__moves", "game__state__elapsed")
    results = list(map(Result._make, seats.order_by("game__ended_at", "pk").values_list(*fields)))
    wins = [result for result in results if result.outcome == Outcome.WON]
    runs = groupby(result.outcome == Outcome.WON for result in results)
    streaks = [0, *(sum(run) for _, run in runs)]
    return Records(
        played=len(results),
        won=len(wins),
        streak=streaks[-1],
        longest_streak=max(streaks),
        best_score=max(results, key=lambda result: result.score, default=None),
        quickest=min(wins, key=lambda result: result.seconds, default=None),
        shortest=min(wins, key=lambda result: result.moves, default=None),
    )


def scores_on_deal(number: int, viewer: Player) -> list[Json]:
    """Return the best players' best scores, and the viewer's wherever it stands."""
    seats = finished_seats().filter(game__freecellgame__deal_number=number, game__is_training=False)
    bests = seats.values("player", "player__username").annotate(
        best=Max("score"), tries=Count("pk"), first=Min("game__ended_at")
    )
    ranked = enumerate(bests.order_by("-best", "first"), start=1)
    return [
        {**row, "rank": rank}
        for rank, row in ranked
        if rank <= MOST_SCORES_SHOWN or row["player"] == viewer.pk
    ]
