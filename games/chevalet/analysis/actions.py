"""Asking for a game's analysis, and doing it."""

import math
from dataclasses import asdict
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.shared.refusals import Refusal
from games import compute
from games.chevalet.engine.bots import Outlook
from games.chevalet.engine.review import examine
from games.chevalet.models import ChevaletGame
from games.sending import send_task

from .access import check_may_review
from .models import Analysis
from .turns import turns_of

ANALYSES_AN_HOUR = 120
HOUR = timedelta(hours=1)
# A player's further games wait outside the queue, so that nobody else waits behind them.
QUEUED_AT_ONCE = 2
# After this, a task is taken for lost and the next request sends another.
LEASE = timedelta(seconds=10)


def ask_for_analysis(player: Player, game: ChevaletGame) -> bool:
    """Return whether the analysis is ready. If not, see that it is on its way: ask again soon."""
    check_may_review(player, game)
    now = timezone.now()
    analysis = Analysis.objects.filter(game=game).first()
    if analysis is None:
        _check_limit(player, now)
        # A game that the worker would fail on is refused here, where someone reads why.
        turns_of(game)
        fields = {"asked_by": player, "asked_at": now, "due_at": now}
        analysis, _is_new = Analysis.objects.get_or_create(game=game, defaults=fields)
    elif analysis.due_at is None and analysis.offends_in(turns_of(game)[0]):
        Analysis.objects.filter(game=game, due_at=None).update(turns=[], due_at=now)
        analysis.due_at = now
    if analysis.due_at and analysis.due_at <= now and _has_room_in_queue(player, now):
        _send_task(game, now)
    return analysis.due_at is None


def analyse(game_id: int) -> None:
    """Do the work, unless another task has."""
    pending = Analysis.objects.filter(game=game_id, due_at__isnull=False)
    if not pending.exists():
        return
    game = ChevaletGame.objects.get(pk=game_id)
    turns, _end = turns_of(game)
    # A turn at a time, so that a bot never waits for a whole game to free a child process.
    found = [compute.run(examine, Outlook.of(it.before), game.word_list.lexicon) for it in turns]
    pending.update(turns=[asdict(findings) for findings in found], due_at=None)


def _send_task(game: ChevaletGame, now: datetime) -> None:
    # Of two requests at once, only one takes the lease.
    if Analysis.objects.filter(game=game, due_at__lte=now).update(due_at=now + LEASE):
        send_task("games.chevalet.analysis.tasks.analyse_game", game.pk)


def _asked_lately(player: Player, now: datetime) -> QuerySet[Analysis]:
    return Analysis.objects.filter(asked_by=player, asked_at__gt=now - HOUR)


def _has_room_in_queue(player: Player, now: datetime) -> bool:
    return _asked_lately(player, now).filter(due_at__gt=now).count() < QUEUED_AT_ONCE


def _check_limit(player: Player, now: datetime) -> None:
    times = _asked_lately(player, now).order_by("-asked_at").values_list("asked_at", flat=True)
    if oldest := times[ANALYSES_AN_HOUR - 1 :].first():
        seconds = math.ceil((oldest + HOUR - now).total_seconds())
        minutes = math.ceil(seconds / 60)
        message = ngettext(
            "Vous avez fait analyser %(limit)d parties en une heure. "
            "Celle-ci pourra l’être dans %(minutes)d minute.",
            "Vous avez fait analyser %(limit)d parties en une heure. "
            "Celle-ci pourra l’être dans %(minutes)d minutes.",
            minutes,
        ) % {"limit": ANALYSES_AN_HOUR, "minutes": minutes}
        raise Refusal("too_many_analyses", message, retry_after=seconds)
