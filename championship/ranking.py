"""Who may see a ranking, and the part of it that a page shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Protocol

from django.db.models import Count, F, Max, Min
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.refusals import Refusal
from games.models import Game

from .boards import BOARDS
from .models import Round, Standing
from .tie_break import ahead_of

ROWS_SHOWN = 10
PODIUM = 3
BARS = 10
# With fewer scores, a chart only repeats the ranking.
FEWEST_FOR_A_CHART = 12


@dataclass(frozen=True)
class Ranking:
    # The first rows, then the viewer's own if it lies further down.
    rows: list[Standing]
    player_count: int
    mine: Standing | None

    @property
    def gap_to_podium(self) -> int | None:
        return gap_to_podium(self.mine, self.rows)


class Place(Protocol):
    @property
    def rank(self) -> int | None: ...
    @property
    def score(self) -> int: ...


def gap_to_podium(mine: Place | None, rows: Sequence[Place]) -> int | None:
    """Return the points that a player lacks to be third: a tie would not do."""
    if mine is None or (mine.rank or 0) <= PODIUM:
        return None
    return rows[PODIUM - 1].score - mine.score + 1


def may_see_ranking(player: Player, kind: str) -> bool:
    return player.attempts.filter(round__kind=kind, ended_at__isnull=False).exists()


def ranking_hidden() -> Refusal:
    return Refusal("ranking_hidden", _("Terminez d’abord une partie dans ce championnat."))


def ranking_for(player: Player, round_: Round) -> Ranking | None:
    """Return None to someone who has yet to finish a game in this championship."""
    if not may_see_ranking(player, round_.kind):
        return None
    standings = round_.standings.select_related("player")
    rows = list(standings[:ROWS_SHOWN])
    for rank, standing in enumerate(rows, start=1):
        standing.rank = rank
    if mine := standings.filter(player=player).first():
        mine.rank = rank_of(mine)
        if mine not in rows:
            rows.append(mine)
    return Ranking(rows, round_.standings.count(), mine)


def rank_of(standing: Standing) -> int:
    """Return the final rank or, while the round is open, the present one."""
    ahead = Standing.objects.filter(ahead_of(standing), round=standing.round_id)
    return standing.rank or 1 + ahead.count()


class Bar(NamedTuple):
    lowest: int
    highest: int
    players: int


def distribution(round_: Round) -> list[Bar]:
    """Count the ranked players in equal bands of score, of a round width."""
    standings, bars = round_.standings.order_by(), []
    least = BOARDS[round_.kind].least_winning_score
    if least and (wins := standings.filter(score__gte=least)).exists():
        bars.append(Bar(0, least - 1, standings.count() - wins.count()))
        standings = wins
    worst, best = standings.aggregate(Min("score"), Max("score")).values()
    if best is None:
        return []
    widths = (step * 10**power for power in count(1) for step in (1, 2, 5))
    width = next(width for width in widths if best // width - worst // width < BARS)
    players = dict(standings.values_list(F("score") / width).annotate(Count("pk")))
    for band in range(worst // width, best // width + 1):
        bars.append(Bar(band * width, (band + 1) * width - 1, players.get(band, 0)))
    return bars


def is_on_a_podium_shown_to(player: Player, game: Game) -> bool:
    """Whoever may replay a game from the archive may analyse and export it too."""
    # A standing has a rank only once its round has closed.
    is_on_podium = Standing.objects.filter(attempt__game=game.pk, rank__lte=PODIUM).exists()
    return is_on_podium and may_see_ranking(player, game.kind)
