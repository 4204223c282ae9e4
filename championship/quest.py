"""The quest: points by rank, summed over both games for a calendar month."""

import calendar
from contextlib import suppress
from datetime import date, datetime

from django.core.cache import cache
from django.db import transaction
from django.db.models import Count, Min, Sum
from django.utils import timezone
from redis import RedisError

from accounts import ledger
from accounts.models import Entry, Player
from accounts.shared.closing_time import closing_on
from games import news
from games.referees import Json

from .models import Quest, QuestPrizes, QuestSettings, Standing, Trophy, values_of
from .topics import RESULTS

POINTS = (25, 18, 15, 12, 10, 8, 6, 4, 2)
ROWS_SHOWN = 30
SECONDS_KEPT = 600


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
    closings = dict(quest.rounds.values_list("pk", "closes_at"))
    # The rank in a player's last round, or the better of that evening's two.
    last: dict[int, tuple[datetime, int]] = {}
    for player, round_, rank in results.order_by().values_list("player", "round", "rank"):
        result = closings[round_], -(rank or 0)
        last[player] = max(result, last.get(player, result))
    sums = results.values_list("player").annotate(Sum("quest_points"), Min("reached_at"))
    ordered = sorted(
        (-total, last[player][0], -last[player][1], first_score_at, player)
        for player, total, first_score_at in sums.order_by()
        # Unless their first round has closed between the two reads.
        if player in last
    )
    return [
        {"player": player, "total": -negated, "rank": rank}
        for rank, (negated, *_, player) in enumerate(ordered, start=1)
    ]


def standing_of(quest: Quest) -> list[tuple[int, int]]:
    """Return each player and their total, in order."""
    # Only a closing or a sanction changes it, and it sums a whole month.
    changes = quest.rounds.aggregate(closed=Count("closed_at"), sanctions=Count("sanctions"))
    key = f"quest:{quest.pk}:{changes['closed']}:{changes['sanctions']}"
    standing: list[tuple[int, int]] | None = None
    with suppress(RedisError):
        standing = cache.get(key)
    if standing is None:
        standing = [(row["player"], row["total"]) for row in totals(quest)]
        with suppress(RedisError):
            cache.set(key, standing, SECONDS_KEPT)
    return standing


def rows_shown(quest: Quest, viewer: Player) -> list[Json]:
    """Return the first rows of the standing, and the viewer's."""
    rows = [
        {"player": player, "total": total, "rank": rank}
        for rank, (player, total) in enumerate(standing_of(quest), start=1)
        if rank <= ROWS_SHOWN or player == viewer.pk
    ]
    names = dict(
        Player.objects.filter(pk__in=[r["player"] for r in rows]).values_list("pk", "username")
    )
    return [row | {"player__username": names[row["player"]]} for row in rows]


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
    news.tell_everyone(RESULTS)
    quest.closed_at = now
    quest.save(update_fields=["closed_at"])
