"""Rounds and quests that were opened or closed while the machine's clock was ahead."""

from datetime import datetime

from django.db.models import F, Q

from games.models import Game


def strike_off_interrupted_attempts(now: datetime) -> None:
    """Mark the attempts that can still end before 21:00, in a round that has closed already."""
    Game.objects.filter(
        Q(ended_at=None) | Q(ended_at__lt=F("sealed_until")),
        attempt__round__closes_at__gt=now,
        attempt__round__closed_at__isnull=False,
        attempt__counts=False,
    ).update(is_struck_off=True)
