"""After the machine's clock is set back, bring back the dates that work is waiting for."""

import logging
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import F, QuerySet, Value
from django.db.models.functions import Greatest
from redis import Redis

from accounts.api.models import ApiKey
from accounts.models import OutgoingEmail, Player, Wallet
from accounts.shared.closing_time import evening_of
from championship.misdated import strike_off_interrupted_attempts
from config.backends.circuit_breaker import ConnectionPool
from config.celery import QUEUES
from games.chevalet.analysis.models import Analysis
from games.chevalet.duplicate.clocks import rewind_rooms
from games.chevalet.duplicate.models import Draw
from games.chevalet.study.schedule import rewind_cards
from games.clocks import rewind_deadlines
from games.models import Game, Heartbeat, Move

from . import worker_heartbeat

logger = logging.getLogger(__name__)

# For less, rate limits that last a little longer are better than rate limits forgotten.
CACHE_CLEARED_AFTER = timedelta(minutes=1)


def rewind_dates(gap: timedelta, now: datetime) -> None:
    """Run in the transaction of the heartbeat that finds the last one `gap` ahead of `now`."""
    logger.warning("The clock was set back by %s", gap)
    _rewind_games(gap, now)
    rewind_rooms(gap, now)
    rewind_cards(gap, now)
    strike_off_interrupted_attempts(now)
    _rewind(Draw.objects.all(), "due_at", gap, now)
    _rewind(Analysis.objects.all(), "due_at", gap, now)
    _rewind(OutgoingEmail.objects.all(), "next_try_at", gap, now)
    _rewind(Heartbeat.objects.all(), "at", gap, now)
    ApiKey.objects.filter(last_used_at__gt=now).update(last_used_at=now)
    Player.objects.filter(last_seen_at__gt=now).update(last_seen_at=now)
    # The ledger's keys see to it that no evening is topped up twice.
    Wallet.objects.filter(last_evening__gt=evening_of(now)).update(last_evening=evening_of(now))
    if gap > CACHE_CLEARED_AFTER:
        transaction.on_commit(_clear_cache, robust=True)


def _rewind_games(gap: timedelta, now: datetime) -> None:
    games = Game.objects.unfinished()
    # Locked by id, as a round's closing locks them.
    list(games.order_by("pk").select_for_update(no_key=True).values("pk"))
    rewind_deadlines(gap=gap, now=now)
    _rewind(games, "bot_due_at", gap, now)
    _rewind(games, "mail_due_at", gap, now)
    # FreeCell's score counts the time since the deal. Moves go along, so that the game replays.
    not_yet_begun = games.filter(started_at__gt=now)
    Move.objects.filter(game__in=not_yet_begun).update(played_at=F("played_at") - gap)
    not_yet_begun.update(started_at=F("started_at") - gap, acted_at=F("acted_at") - gap)


def _rewind(rows: QuerySet[Any], field: str, gap: timedelta, now: datetime) -> None:
    rows.filter(**{f"{field}__gt": now}).update(**{field: Greatest(F(field) - gap, Value(now))})


def _clear_cache() -> None:
    """Its entries expire by the clock, so a rate limit would last until that caught up."""
    parts = {*QUEUES, worker_heartbeat.BEAT}
    alive = parts - set(worker_heartbeat.silent(parts))
    if settings.REDIS_URL:
        # Django's `clear` would empty Celery's queues too.
        with Redis.from_pool(ConnectionPool.from_url(settings.REDIS_URL)) as redis:
            keys = redis.scan_iter(cache.make_key("*"), count=1000)
            while batch := list(islice(keys, 1000)):
                redis.delete(*batch)
    else:
        cache.clear()
    worker_heartbeat.give(alive)
