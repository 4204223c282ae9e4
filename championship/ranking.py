"""Who may see a ranking, and the part of it that a page shows."""

from dataclasses import dataclass

from django.db.models import Q

from accounts.models import Player

from .models import Round, Standing

ROWS_SHOWN = 20


@dataclass(frozen=True)
class Ranking:
    # The first rows, then the viewer's own if it lies further down.
    rows: list[Standing]
    player_count: int


def may_see_ranking(player: Player, kind: str) -> bool:
    return player.attempts.filter(round__kind=kind, ended_at__isnull=False).exists()


def ranking_for(player: Player, round_: Round) -> Ranking | None:
    """Return None to someone who has yet to finish a game in this championship."""
    if not may_see_ranking(player, round_.kind):
        return None
    standings = round_.standings.select_related("player")
    rows = list(standings[:ROWS_SHOWN])
    for rank, standing in enumerate(rows, start=1):
        standing.rank = rank
    mine = standings.filter(player=player).first()
    if mine and mine not in rows:
        mine.rank = mine.rank or 1 + standings.filter(_ahead_of(mine)).count()
        rows.append(mine)
    return Ranking(rows, standings.count())


def _ahead_of(standing: Standing) -> Q:
    earlier = Q(reached_at__lt=standing.reached_at) | Q(
        reached_at=standing.reached_at, attempt__lt=standing.attempt_id
    )
    return Q(score__gt=standing.score) | Q(earlier, score=standing.score)
