from datetime import datetime, timedelta

from django.db.models import F, Value
from django.db.models.functions import Least

from games.clocks import LEAST_TIME_LEFT
from games.models import Game

from .engine.clock import GAME_CLOCKS, Clock


def keep_clocks_from_zero(since: datetime, now: datetime) -> None:
    """A whole-game clock costs points at zero, before its deadline: leave time to reconnect."""
    for name in GAME_CLOCKS:
        at_zero = now + timedelta(milliseconds=Clock.start(name).overtime_ms)
        spared = at_zero + LEAST_TIME_LEFT
        Game.objects.filter(game_clock=name, deadline__range=(at_zero, spared)).update(
            deadline=Least(Value(spared), Value(now) + F("time_allowed"))
        )
