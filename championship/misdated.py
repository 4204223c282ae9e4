"""Rounds and quests that were opened or closed while the machine's clock was ahead."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.closing_time import evening_of, next_closing
from games.freecell.models import Tally
from games.models import Game

from . import sanctions
from .models import Quest, Round
from .quest import quest_of
from .reopening import reopen_quest
from .schedule import keep_schedule

# A clock that was an hour fast at closing time needs no repair: it only has to catch up.
TOLERANCE = timedelta(hours=2)


@dataclass(frozen=True)
class Misdated:
    """What is dated in the future. The clock may be wrong now instead, so staff must judge."""

    # Their seeds are public, so they cannot open again.
    closed_too_soon: list[Round]
    # The same, but their closing time has passed since.
    closed_and_past: list[Round]
    opened_too_soon: list[Round]
    quests: list[Quest]

    @classmethod
    def at(cls, now: datetime) -> Self:
        limit = now + TOLERANCE
        rounds = list(
            Round.objects.filter(Q(opened_at__gt=limit) | Q(closed_at__gt=limit)).order_by("pk")
        )
        begun = [round_ for round_ in rounds if round_.opened_at <= limit]
        return cls(
            closed_too_soon=[round_ for round_ in begun if round_.closes_at > now],
            closed_and_past=[round_ for round_ in begun if round_.closes_at <= now],
            opened_too_soon=[round_ for round_ in rounds if round_.opened_at > limit],
            quests=list(Quest.objects.filter(closed_at__gt=limit).order_by("month")),
        )

    @property
    def to_void(self) -> list[Round]:
        return [*self.closed_too_soon, *self.opened_too_soon]

    def __bool__(self) -> bool:
        return bool(self.to_void or self.closed_and_past or self.quests)


def repair_calendar(*, by: Player) -> None:
    """Undo what a clock that was ahead has done. If it is cut short, a second call ends it."""
    now = timezone.now()
    misdated = Misdated.at(now)
    # First, or each voided round would hand the month's prizes round again.
    for quest in misdated.quests:
        reopen_quest(quest)
    for round_ in misdated.to_void:
        _void_as_of_tonight(round_, now, by)
    past = [round_.pk for round_ in misdated.closed_and_past]
    Round.objects.filter(pk__in=past).update(closed_at=F("closes_at"))
    Quest.objects.filter(month__gt=evening_of(now), rounds=None, prizechange=None).delete()
    keep_schedule()


@transaction.atomic
def _void_as_of_tonight(round_: Round, now: datetime, by: Player) -> None:
    """Void a round, and date it so that it does not head the archive until its own day."""
    round_ = Round.objects.select_for_update(no_key=True).get(pk=round_.pk)
    if not round_.is_void:
        sanctions.void(round_, reason=_("L’horloge du serveur était déréglée."), by=by)
    tonight = next_closing(now)
    Round.objects.filter(pk=round_.pk).update(
        opened_at=min(round_.opened_at, now),
        closes_at=tonight,
        closed_at=now,
        quest=quest_of(evening_of(now)),
    )
    Game.objects.filter(attempt__round=round_).update(sealed_until=tonight)
    Tally.objects.filter(sealed_until__gt=tonight).update(sealed_until=tonight)


@transaction.atomic
def strike_off_interrupted_attempts(now: datetime) -> None:
    """Mark the attempts that can still end in time, in a round that has closed already."""
    interrupted = Game.objects.filter(
        Q(ended_at=None) | Q(ended_at__lt=F("sealed_until")),
        attempt__round__closes_at__gt=now,
        attempt__round__closed_at__isnull=False,
        attempt__counts=False,
        is_struck_off=False,
    )
    sanctions.strike_off_games(interrupted)
