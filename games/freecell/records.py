"""A player's records, and the scores on one deal, without training or struck-off games."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import NamedTuple, Self

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import Game, Kind, Outcome, Seat, Status
from games.referees import Json

from .engine.progress import counted_seconds
from .models import FreeCellGame, Tally

MOST_SCORES_SHOWN = 20
BESTS = ("best_score", "quickest", "shortest")
# A seat's, in the order of `Result`.
RESULT_FIELDS = ("game__code", "outcome", "score", "game__state__moves", "game__state__elapsed")


class Result(NamedTuple):
    # None for whoever may not open the game.
    code: str | None
    outcome: str
    score: int
    moves: int
    elapsed: int

    @property
    def seconds(self) -> int:
        return counted_seconds(self.elapsed, self.moves)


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


def counted_seats() -> QuerySet[Seat]:
    return finished_seats().filter(game__is_training=False, game__is_struck_off=False)


def count_game(game: Game) -> None:
    if game.is_training or game.is_struck_off:
        return
    seat, state = game.table[0], game.state
    assert seat.score is not None
    tally, _ = Tally.objects.select_for_update(no_key=True).get_or_create(player=seat.player)
    result = Result(game.code, seat.outcome, seat.score, state["moves"], state["elapsed"])
    _count(tally, result, timezone.now(), game.sealed_until)
    tally.save()


def recount_players_of(games: QuerySet[Game]) -> None:
    """Work their records out again, inside a transaction."""
    players = finished_seats().filter(game__in=games).values("player")
    tallies = Tally.objects.select_for_update(no_key=True).filter(player__in=players)
    for player_id in tallies.order_by("pk").values_list("pk", flat=True):
        tally, seats = Tally(pk=player_id), counted_seats().filter(player=player_id)
        rows = seats.values_list("game__ended_at", "game__sealed_until", *RESULT_FIELDS)
        for ended_at, sealed_until, *result in rows.order_by("result"):
            _count(tally, Result._make(result), ended_at, sealed_until)
        tally.save()


def _count(tally: Tally, result: Result, at: datetime, sealed_until: datetime | None) -> None:
    if sealed_until and at < sealed_until:
        if not tally.is_sealed_at(at):
            tally.records_before_seal = tally.records
        tally.sealed_until = sealed_until
    tally.records = asdict(Records.read(tally.records).after(result))


def scores_on_deal(number: int, viewer: Player) -> list[Json]:
    """Return the best players' best scores, and the viewer's wherever it stands."""
    games = FreeCellGame.objects.filter(deal_number=number, is_training=False)
    seats = Seat.objects.filter(game__in=games.values("pk"), score__isnull=False)
    bests: dict[int, Json] = {}
    # Of equal scores, the one reached first comes first.
    in_order = seats.order_by("-score", "game__ended_at", "game")
    for row in in_order.values("player", "player__username", best=F("score")):
        bests.setdefault(row["player"], {**row, "tries": 0})["tries"] += 1
    ranked = enumerate(bests.values(), start=1)
    return [
        {**row, "rank": rank}
        for rank, row in ranked
        if rank <= MOST_SCORES_SHOWN or row["player"] == viewer.pk
    ]
