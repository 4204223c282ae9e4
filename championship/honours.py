"""What a player has won, as far as a viewer may see it. Only closed rounds count."""

from dataclasses import dataclass

from django.db.models import Count, Max, Min, Q

from accounts.models import Player
from games.models import Kind

from .boards import BOARDS
from .models import Quest
from .ranking import may_see_ranking


@dataclass(frozen=True)
class Cup:
    quest: Quest
    # Everyone sees a trophy; its place is for those who may see the quest's ranking.
    rank: int | None


@dataclass(frozen=True)
class Career:
    """A player's closed rounds in one championship."""

    kind: Kind
    rounds: int
    firsts: int
    seconds: int
    thirds: int
    best_rank: int
    best_score: int

    @property
    def podiums(self) -> list[tuple[int, int]]:
        """Each place on the podium that the player has taken, and how often."""
        counts = enumerate((self.firsts, self.seconds, self.thirds), start=1)
        return [(rank, count) for rank, count in counts if count]


@dataclass(frozen=True)
class Honours:
    cups: list[Cup]
    careers: list[Career]
    # The championships whose rankings the viewer may not see, whatever the player did in them.
    hidden_kinds: list[Kind]


def honours_of(player: Player, viewer: Player) -> Honours:
    kinds = [
        kind for kind in map(Kind, BOARDS) if viewer == player or may_see_ranking(viewer, kind)
    ]
    trophies = player.trophies.select_related("quest")
    # A standing has a rank only once its round has closed.
    standings = player.standings.filter(rank__isnull=False, round__kind__in=kinds)
    rows = standings.values_list("round__kind").annotate(
        rounds=Count("pk"),
        firsts=Count("pk", filter=Q(rank=1)),
        seconds=Count("pk", filter=Q(rank=2)),
        thirds=Count("pk", filter=Q(rank=3)),
        best_rank=Min("rank"),
        best_score=Max("score"),
    )
    return Honours(
        cups=[Cup(trophy.quest, trophy.rank if kinds else None) for trophy in trophies],
        careers=[Career(Kind(kind), *rest) for kind, *rest in rows.order_by("-round__kind")],
        hidden_kinds=[kind for kind in map(Kind, BOARDS) if kind not in kinds],
    )
