"""Solos and totals, which follow from the answers, and are worked out again after a correction."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from django.db.models import Aggregate, Count, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce

from .models import Answer, Room

SOLO_BONUS = 10
FEWEST_FOR_A_SOLO = 16


def rescore(room: Room, numbers: Iterable[int]) -> None:
    """Award the solos of these ended turns, then add up all that have ended."""
    for number in numbers:
        _award_solo(room, number)
    answers = Answer.objects.filter(participant=OuterRef("pk"), number__lte=room.turns_ended)

    def of_each(figure: Aggregate) -> Coalesce:
        return Coalesce(Subquery(answers.values("participant").annotate(it=figure).values("it")), 0)

    solos = Count("pk", filter=Q(is_solo=True))
    room.participants.update(
        total=of_each(Sum("points") + SOLO_BONUS * solos),  # type: ignore[arg-type]
        tops_found=of_each(Count("pk", filter=Q(is_top=True))),
        solos=of_each(solos),
    )


def _award_solo(room: Room, number: int) -> None:
    if room.is_solo:
        return
    answers = Answer.objects.filter(participant__room=room, number=number)
    answers.filter(is_solo=True).update(is_solo=False)
    if room.participants.filter(first_turn__lte=number).count() >= FEWEST_FOR_A_SOLO:
        best = list(
            answers.filter(points__gt=0).order_by("-points").values_list("pk", "points")[:2]
        )
        if best and best[0][1] not in [points for _, points in best[1:]]:
            Answer.objects.filter(pk=best[0][0]).update(is_solo=True)


def rank_of(total: float, rising_totals: Sequence[float]) -> int:
    """Equal totals share a rank."""
    return 1 + len(rising_totals) - bisect_right(rising_totals, total)


def percentage(total: int, tops_total: int) -> float:
    return round(100 * total / tops_total, 2) if tops_total else 0.0
