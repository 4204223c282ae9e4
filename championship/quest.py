"""The quest: points by rank, summed over both games for a calendar month."""

import calendar
from datetime import date

from django.db import transaction
from django.db.models import Max, Min, OuterRef, Subquery, Sum
from django.utils import timezone

from accounts import ledger
from accounts.evenings import closing_on
from accounts.models import Entry

from .models import Quest, QuestPrizes, QuestSettings, Standing, values_of

POINTS = (25, 18, 15, 12, 10, 8, 6, 4, 2)


def points_for(rank: int) -> int:
    return POINTS[rank - 1] if rank <= len(POINTS) else 1


def quest_of(evening: date) -> Quest:
    last_day = evening.replace(day=calendar.monthrange(evening.year, evening.month)[1])
    terms = {"closes_at": closing_on(last_day), **values_of(QuestSettings.get_solo(), QuestPrizes)}
    return Quest.objects.get_or_create(month=evening.replace(day=1), defaults=terms)[0]


def leaders(quest: Quest, count: int) -> list[int]:
    """Return players' ids. Ties go to the total reached first, then to the better last rank."""
    results = Standing.objects.filter(round__quest=quest, rank__isnull=False)
    latest = results.filter(player=OuterRef("player")).order_by("-round__closes_at", "rank")
    totals = results.values("player").annotate(
        total=Sum("quest_points"),
        completed_at=Max("round__closes_at"),
        last_rank=Subquery(latest.values("rank")[:1]),
        first_score_at=Min("reached_at"),
    )
    ordered = totals.order_by("-total", "completed_at", "last_rank", "first_score_at")
    return [row["player"] for row in ordered[:count]]


@transaction.atomic
def close_quest(quest: Quest) -> None:
    """Pay the month's top three, once its last rounds have closed."""
    quest = Quest.objects.select_for_update(no_key=True).get(pk=quest.pk)
    now = timezone.now()
    if quest.closed_at or now < quest.closes_at or quest.rounds.filter(closed_at=None).exists():
        return
    winners = zip(leaders(quest, len(quest.prizes)), quest.prizes, strict=False)
    for player_id, prize in sorted(winners):
        ledger.post(player_id, prize, Entry.Reason.QUEST_PRIZE, f"{quest.pk}:{player_id}")
    quest.closed_at = now
    quest.save(update_fields=["closed_at"])
