import logging

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import ledger
from accounts.models import Entry
from games import heartbeat, news
from games.actions import settle
from games.models import Game

from .models import Round, Standing
from .quest import POINTS, points_for
from .tie_break import ORDER_SQL
from .topics import RESULTS, ROUNDS

logger = logging.getLogger(__name__)

RANK_ALL = f"""
    UPDATE championship_standing SET rank = ranked.place, prize = 0, quest_points = %s
    FROM (
        SELECT id, ROW_NUMBER() OVER (ORDER BY {ORDER_SQL}) AS place
        FROM championship_standing WHERE round_id = %s
    ) AS ranked
    WHERE championship_standing.id = ranked.id
"""  # noqa: S608


def close_round(round_: Round) -> None:
    """Rank an overdue round and pay its podium. Calling it again changes nothing."""
    if not heartbeat.has_handled(round_.closes_at):
        return
    # First with no lock held, since bots take time. The second call, below, finds little to do.
    _settle_games(round_)
    with transaction.atomic():
        round_ = Round.objects.select_for_update(no_key=True).get(pk=round_.pk)
        if round_.closed_at or timezone.now() < round_.closes_at:
            return
        lock_games(round_)
        _settle_games(round_)
        for standing in sorted(rank(round_), key=lambda standing: standing.player_id):
            subject = f"{round_.pk}:{standing.player_id}"
            ledger.post(
                standing.player_id, standing.prize, Entry.Reason.PRIZE, subject, round_.ledger_note
            )
        # A move still queued after the longest wait no longer counts: date it after the closing.
        left_out = _unfinished_games(round_).filter(acted_at__lt=round_.closes_at)
        left_out.update(acted_at=round_.closes_at)
        round_.closed_at = timezone.now()
        round_.save(update_fields=["closed_at"])
        news.tell_everyone(ROUNDS)
        # Only after the evening's last round, since this updates every open page.
        if not Round.objects.overdue_at(round_.closed_at).exists():
            news.tell_everyone(RESULTS)
            news.tell_everyone(news.SEALS)
    logger.info("Closed the round %s", round_)


def lock_games(round_: Round) -> None:
    """Wait for any game that has finished but has yet to commit, and hold the others still."""
    list(_unfinished_games(round_).select_for_update(no_key=True, of=["self"]).values("pk"))


def _unfinished_games(round_: Round) -> QuerySet[Game]:
    return Game.objects.unfinished().filter(attempt__round=round_).order_by("pk")


def _settle_games(round_: Round) -> None:
    owed = Q(bot_due_at__isnull=False) | Q(deadline__lt=round_.closes_at)
    for game in _unfinished_games(round_).filter(owed):
        settle(game)


def rank(round_: Round) -> list[Standing]:
    """Give every standing its rank, points and prize, and return the podium."""
    # One statement for all the rows: the ORM cannot update from a window function.
    with connection.cursor() as cursor:
        cursor.execute(RANK_ALL, [points_for(len(POINTS) + 1), round_.pk])
    leaders = list(round_.standings.all()[: len(POINTS)])
    prizes = dict(enumerate(round_.prizes, start=1))
    for place, standing in enumerate(leaders, start=1):
        standing.prize, standing.quest_points = prizes.get(place, 0), points_for(place)
    Standing.objects.bulk_update(leaders, ["prize", "quest_points"])
    return leaders[: len(prizes)]
