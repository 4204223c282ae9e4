"""A player's records, and the scores on one deal. Training counts for neither."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple, Self

from django.db.models import Count, Max, Min, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import Game, Kind, Outcome, Seat, Status
from games.referees import Json

from .models import FreeCellGame, Tally

MOST_SCORES_SHOWN = 20
BESTS = ("best_score", "quickest", "shortest")


class Result(NamedTuple):
    # None for whoever may not open the game.
    code: str | None
    outcome: str
    score: int
    moves: int
    elapsed: int

    @property
    def seconds(self) -> int:
        return max(self.elapsed, self.moves)


@dataclass(frozen=True)
class Records:
    played: int = 0
    won: int = 0
    streak: int = 0
    longest_streak: int = 0
    best_score: Result | None = None
    quickest: Result | None = None
    shortest: Result | None = None

    @classmethod
    def read(cls, stored: Json) -> Self:
        bests: Json = {name: Result(*stored[name]) for name in BESTS if stored.get(name)}
        return cls(**stored | bests)

    def after(self, result: Result) -> Self:
        best_score = _better(self.best_score, result, lambda it: -it.score)
        records = replace(self, played=self.played + 1, streak=0, best_score=best_score)
        if result.outcome != Outcome.WON:
            return records
        return replace(
            records,
            won=self.won + 1,
            streak=self.streak + 1,
            longest_streak=max(self.longest_streak, self.streak + 1),
            quickest=_better(self.quickest, result, lambda it: it.seconds),
            shortest=_better(self.shortest, result, lambda it: it.moves),
        )


def _better(held: Result | None, new: Result, cost: Callable[[Result], int]) -> Result:
    return held if held and cost(held) <= cost(new) else new


def finished_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(game__kind=Kind.FREECELL, game__status=Status.FINISHED)


def records_of(player: Player) -> Records:
    """Return a player's records for their own eyes."""
    return records_seen(player, player)


def records_seen(player: Player, viewer: Player) -> Records:
    """Others get nothing of an open round, and no game's code."""
    tally = Tally.objects.filter(player=player).first() or Tally()
    if viewer == player:
        return Records.read(tally.records)
    is_sealed = tally.is_sealed_at(timezone.now())
    records = Records.read(tally.records_before_seal if is_sealed else tally.records)
    bests = {name: getattr(records, name) for name in BESTS}
    return replace(
        records, **{name: best._replace(code=None) for name, best in bests.items() if best}
    )


def count_game(game: Game) -> None:
    if game.kind != Kind.FREECELL or game.is_training:
        return
    seat, state = game.table[0], game.state
    assert seat.score is not None
    tally, _ = Tally.objects.select_for_update(no_key=True).get_or_create(player=seat.player)
    if game.is_sealed:
        if not tally.is_sealed_at(timezone.now()):
            tally.records_before_seal = tally.records
        tally.sealed_until = game.sealed_until
    result = Result(game.code, seat.outcome, seat.score, state["moves"], state["elapsed"])
    tally.records = asdict(Records.read(tally.records).after(result))
    tally.save()


def scores_on_deal(number: int, viewer: Player) -> list[Json]:
    """Return the best players' best scores, and the viewer's wherever it stands."""
    games = FreeCellGame.objects.filter(deal_number=number, is_training=False)
    seats = Seat.objects.filter(game__in=games.values("pk"), score__isnull=False)
    bests = seats.values("player", "player__username").annotate(
        best=Max("score"), tries=Count("pk"), first=Min("game__ended_at")
    )
    ranked = enumerate(bests.order_by("-best", "first"), start=1)
    return [
        {**row, "rank": rank}
        for rank, row in ranked
        if rank <= MOST_SCORES_SHOWN or row["player"] == viewer.pk
    ]
