"""The rows of a ranking that a page shows, as plain values, read for many viewers at once."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from accounts.names import PlayerName

from . import ranking
from .models import Attempt, Round, Standing
from .tie_break import ORDER_SQL, ahead_sql

# One statement, so that its rows agree with each other. The ORM would take four, each of which
# costs more to build than to run. A standing has a rank only once its round has closed.
FIRST_ROWS_AND_OWN = f"""SELECT
        (SELECT COUNT(*) FROM championship_standing WHERE round_id = %(round)s),
        own.player_id,
        COALESCE(own.rank, 1 + (
            SELECT COUNT(*) FROM championship_standing AS other
            WHERE other.round_id = own.round_id AND {ahead_sql("other", "own")}
        )),
        (SELECT username FROM accounts_player WHERE id = own.player_id),
        own.score,
        own.prize
    FROM (
        SELECT * FROM (
            SELECT * FROM championship_standing WHERE round_id = %(round)s
            ORDER BY {ORDER_SQL} LIMIT %(shown)s
        ) AS first_rows
        UNION
        SELECT * FROM championship_standing WHERE round_id = %(round)s AND player_id IN ({{}})
    ) AS own
"""  # noqa: S608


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
    """These players must be allowed to see the ranking: see `gate_passers`."""
    if not player_ids:
        return {}
    with connection.cursor() as cursor:
        sql = FIRST_ROWS_AND_OWN.format(", ".join(f"{each:d}" for each in player_ids))
        cursor.execute(sql, {"round": round_.pk, "shown": ranking.ROWS_SHOWN})
        found = cursor.fetchall()
    rows = {pk: Row(rank, PlayerName(name), *rest) for _, pk, rank, name, *rest in found}
    first = tuple(sorted(rows.values())[: ranking.ROWS_SHOWN])
    count = found[0][0] if found else 0
    state = bool(round_.closed_at), round_.is_void
    return {each: Excerpt(first, count, rows.get(each), *state) for each in player_ids}


def rows_of(standings: QuerySet[Standing], *, first_rank: int = 1) -> dict[int, Row]:
    """Return consecutive rows of a ranking, by player."""
    rows = standings.values_list("player", "player__username", "score", "prize")
    return {
        player_id: Row(rank, PlayerName(name), score, prize)
        for rank, (player_id, name, score, prize) in enumerate(rows, start=first_rank)
    }
