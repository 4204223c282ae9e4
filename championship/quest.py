"""The quest: points by rank, summed over both games for a calendar month."""

import calendar
from datetime import date, datetime

from django.db import transaction
from django.db.models import Max, Min, OuterRef, Subquery, Sum
from django.utils import timezone

from accounts import ledger
from accounts.evenings import closing_on
from accounts.models import Entry
from games import news
from games.referees import Json

from .models import Quest, QuestPrizes, QuestSettings, Standing, Trophy, values_of

POINTS = (25, 18, 15, 12, 10, 8, 6, 4, 2)


def points_for(rank: int) -> int:
    return POINTS[rank - 1] if rank <= len(POINTS) else 1


def closing_of_month(day: date) -> datetime:
    return closing_on(day.replace(day=calendar.monthrange(day.year, day.month)[1]))


def quest_of(evening: date) -> Quest:
    terms = {
        "closes_at": closing_of_month(evening),
        **values_of(QuestSettings.get_solo(), QuestPrizes),
    }
    return Quest.objects.get_or_create(month=evening.replace(day=1), defaults=terms)[0]


def totals(quest: Quest) -> list[Json]:
    """Return the standing. Ties go to the total reached first, then to the better last rank."""
    results = Standing.objects.filter(round__quest=quest, rank__isnull=False)
    latest = results.filter(player=OuterRef("player")).order_by("-round__closes_at", "rank")
    sums = results.values("player", "player__username").annotate(
        total=Sum("quest_points"),
        completed_at=Max("round__closes_at"),
        last_rank=Subquery(latest.values("rank")[:1]),
        first_score_at=Min("reached_at"),
    )
    ordered = sums.order_by("-total", "completed_at", "last_rank", "first_score_at", "player")
    return [{**row, "rank": rank} for rank, row in enumerate(ordered, start=1)]


def award_trophies(quest: Quest) -> list[Trophy]:
    """Give the trophies to the top three as they now stand. The caller pays."""
    winners = list(zip(totals(quest), quest.prizes, strict=False))
    quest.trophies.exclude(player__in=[row["player"] for row, _ in winners]).delete()
    return [
        quest.trophies.update_or_create(
            player_id=row["player"], defaults={"rank": row["rank"], "prize": prize}
        )[0]
        for row, prize in winners
    ]


@transaction.atomic
def close_quest(quest: Quest) -> None:
    """Pay the month's top three, once its last rounds have closed."""
    quest = Quest.objects.select_for_update(no_key=True).get(pk=quest.pk)
    now = timezone.now()
    if quest.closed_at or now < quest.closes_at or quest.rounds.filter(closed_at=None).exists():
        return
    for trophy in sorted(award_trophies(quest), key=lambda trophy: trophy.player_id):
        subject = f"{quest.pk}:{trophy.player_id}"
        ledger.post(
            trophy.player_id, trophy.prize, Entry.Reason.QUEST_PRIZE, subject, quest.ledger_note
        )
        news.tell(trophy.player_id)
    quest.closed_at = now
    quest.save(update_fields=["closed_at"])
