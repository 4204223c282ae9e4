"""The rows of a ranking that a page shows, as plain values, read for many viewers at once."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from accounts.names import PlayerName

from . import ranking
from .models import Attempt, Round, Standing


class Row(NamedTuple):
    rank: int
    player: PlayerName
    score: int
    prize: int = 0


class Excerpt(NamedTuple):
    rows: tuple[Row, ...]
    player_count: int
    # The viewer's, whether or not it is among `rows`.
    mine: Row | None = None
    is_final: bool = True
    is_void: bool = False

    @property
    def my_rank_in_rows(self) -> int | None:
        return self.mine.rank if self.mine and self.mine in self.rows else None

    @property
    def rows_below(self) -> tuple[Row, ...]:
        return (self.mine,) if self.mine and self.mine not in self.rows else ()

    @property
    def gap_to_podium(self) -> int | None:
        return ranking.gap_to_podium(self.mine, self.rows)


def gate_passers(player_ids: Collection[int], kinds: Collection[str]) -> set[int]:
    """Return those for whom `ranking.may_see_ranking` holds, in any of these championships."""
    finished = Attempt.objects.filter(
        player=OuterRef("pk"), round__kind__in=kinds, ended_at__isnull=False
    )
    players = Player.objects.filter(Exists(finished), pk__in=player_ids)
    return set(players.values_list("pk", flat=True))


def excerpts_of(round_: Round, player_ids: Collection[int]) -> dict[int, Excerpt]:
    """These players must have passed the gate."""
    if not player_ids:
        return {}
    standings = Standing.objects.filter(round=round_.pk)
    top = rows_of(standings[: ranking.ROWS_SHOWN])
    own, count = top, len(top)
    if count == ranking.ROWS_SHOWN:
        count = standings.count()
        own = top | _own_rows(round_, [each for each in player_ids if each not in top])
    shared = Excerpt(tuple(top.values()), count, None, bool(round_.closed_at), round_.is_void)
    return {each: shared._replace(mine=own[each]) if each in own else shared for each in player_ids}


def rows_of(standings: QuerySet[Standing], *, first_rank: int = 1) -> dict[int, Row]:
    """Return consecutive rows of a ranking, by player."""
    rows = standings.values_list("player", "player__username", "score", "prize")
    return {
        player_id: Row(rank, PlayerName(name), score, prize)
        for rank, (player_id, name, score, prize) in enumerate(rows, start=first_rank)
    }


def _own_rows(round_: Round, player_ids: list[int]) -> dict[int, Row]:
    standings = Standing.objects.filter(round=round_.pk, player__in=player_ids).order_by()
    fields = ("player_id", "player__username", "score", "reached_at", "attempt_id", "rank")
    own = list(standings.values_list(*fields, named=True))
    ranks = {} if round_.closed_at or not own else _ranks_so_far(round_, own)
    return {
        it.player_id: Row(it.rank or ranks[it.player_id], PlayerName(it.player__username), it.score)
        for it in own
        # Unless a sanction has come between the two reads.
        if it.rank or it.player_id in ranks
    }


def _ranks_so_far(round_: Round, own: Iterable[Standing]) -> dict[int, int]:
    standings = Standing.objects.filter(round=round_.pk)
    match list(own):
        # Counting is quicker for one player, and reading the whole order for several.
        case [mine]:
            return {mine.player_id: 1 + standings.filter(ranking.ahead_of(mine)).count()}
        case _:
            in_order = standings.values_list("player", flat=True)
            return {player_id: rank for rank, player_id in enumerate(in_order, start=1)}
