"""What a closed round meant for one player."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from accounts.models import Player

from .models import Attempt, Round, Standing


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
    beaten_best = _beaten_best(standing, round_) if standing else None
    return Evening(round_, standing, beaten_best, _run_up_to(player, round_))


def _beaten_best(standing: Standing, round_: Round) -> int | None:
    # The nearest scores on either side, so as not to read the player's whole past.
    earlier = Round.objects.filter(
        pk=OuterRef("round"), kind=round_.kind, closes_at__lt=round_.closes_at
    )
    own = Standing.objects.filter(Exists(earlier), player=standing.player_id)
    scores = own.values_list("score", flat=True)
    if scores.filter(score__gte=standing.score).order_by("score").first() is not None:
        return None
    return scores.filter(score__lt=standing.score).order_by("-score").first() or None


def _run_up_to(player: Player, round_: Round) -> int:
    """Count evenings played, in either game. One on which the site held no round breaks no run."""
    rounds = Round.objects.filter(closes_at__lte=round_.closes_at)
    closings = rounds.order_by("-closes_at").values_list("closes_at", flat=True)
    attempts = Attempt.objects.filter(round=OuterRef("pk"), player=player)
    played = Round.objects.filter(Exists(attempts), closes_at=OuterRef("closes_at"))
    if missed := closings.filter(~Exists(played)).first():
        closings = closings.filter(closes_at__gt=missed)
    return closings.distinct().count()
