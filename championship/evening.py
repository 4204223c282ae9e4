"""What a closed round meant for one player."""

from dataclasses import dataclass
from itertools import takewhile

from django.db.models import Max

from accounts.models import Player

from .models import Round, Standing


@dataclass(frozen=True)
class Evening:
    round: Round
    standing: Standing | None
    # The standing beat this earlier best.
    beaten_best: int | None
    evenings_in_a_row: int


def evening_of_player(player: Player, round_: Round) -> Evening | None:
    if round_.is_void or not round_.attempts.filter(player=player).exists():
        return None
    standing = round_.standings.filter(player=player).first()
    earlier = player.standings.filter(
        round__kind=round_.kind, round__closes_at__lt=round_.closes_at
    )
    best = earlier.aggregate(best=Max("score"))["best"]
    is_beaten = standing and best and standing.score > best
    return Evening(round_, standing, best if is_beaten else None, _run_up_to(player, round_))


def _run_up_to(player: Player, round_: Round) -> int:
    """Count evenings played, in either game. One on which the site held no round breaks no run."""
    rounds = Round.objects.filter(closes_at__lte=round_.closes_at)
    closings = rounds.order_by("-closes_at").values_list("closes_at", flat=True).distinct()
    played = set(closings.filter(attempts__player=player))
    return sum(1 for _ in takewhile(played.__contains__, closings[: len(played)]))
