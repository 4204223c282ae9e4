import logging

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import ledger
from accounts.models import Entry
from games.actions import settle
from games.models import Game

from .models import Round, Standing
from .quest import points_for

logger = logging.getLogger(__name__)


def close_round(round_: Round) -> None:
    """Rank an overdue round and pay its podium. Calling it again changes nothing."""
    # Bots think first with nothing locked; under the lock, little or nothing is left to settle.
    _settle_games(round_)
    with transaction.atomic():
        round_ = Round.objects.select_for_update(no_key=True).get(pk=round_.pk)
        if round_.closed_at or timezone.now() < round_.closes_at:
            return
        # This waits for any game that finished before 21:00 but has yet to commit.
        list(_unfinished_games(round_).select_for_update(no_key=True, of=["self"]).values("pk"))
        _settle_games(round_)
        standings = _rank(round_)
        for standing in sorted(standings[:3], key=lambda standing: standing.player_id):
            subject = f"{round_.pk}:{standing.player_id}"
            ledger.post(standing.player_id, standing.prize, Entry.Reason.PRIZE, subject)
        round_.closed_at = timezone.now()
        round_.save(update_fields=["closed_at"])
    logger.info("Closed the round %s with %d ranked", round_, len(standings))


def _unfinished_games(round_: Round) -> QuerySet[Game]:
    return Game.objects.unfinished().filter(attempt__round=round_).order_by("pk")


def _settle_games(round_: Round) -> None:
    owed = Q(bot_due_at__isnull=False) | Q(deadline__lt=round_.closes_at)
    for game in _unfinished_games(round_).filter(owed):
        settle(game)


def _rank(round_: Round) -> list[Standing]:
    standings = list(round_.standings.all())
    prizes = dict(enumerate(round_.prizes, start=1))
    for rank, standing in enumerate(standings, start=1):
        standing.rank, standing.prize = rank, prizes.get(rank, 0)
        standing.quest_points = points_for(rank)
    # An upsert: bulk_update builds one CASE a row, which is far slower.
    Standing.objects.bulk_create(
        standings,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["rank", "prize", "quest_points"],
        batch_size=1000,
    )
    return standings
