"""The clocks that a table may have, in words."""

from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .engine.clock import GAME_CLOCKS

TURN_TIMES = (*(timedelta(minutes=minutes) for minutes in (1, 2, 3, 5)), timedelta(days=1))


def describe(turn_time: timedelta | None) -> str:
    if turn_time is None:
        return _("sans limite")
    if turn_time.days:
        return _("un jour")
    if (seconds := turn_time.seconds) < 60:
        return ngettext("%d seconde", "%d secondes", seconds) % seconds
    minutes = turn_time // timedelta(minutes=1)
    return ngettext("%d minute", "%d minutes", minutes) % minutes


def per_turn(turn_time: timedelta | None) -> str:
    return _("%s par tour") % describe(turn_time) if turn_time else _("sans limite de temps")


def describe_game_clock(game_clock: str) -> str:
    minutes, seconds = GAME_CLOCKS[game_clock]
    if seconds:
        return _("%(minutes)d min + %(seconds)d s") % {"minutes": minutes, "seconds": seconds}
    return describe(timedelta(minutes=minutes))


def pace(turn_time: timedelta | None, game_clock: str, is_strict: bool) -> str:
    """Tell a table's clock, and whether it is strict."""
    clock = per_turn(turn_time)
    if game_clock:
        minutes, seconds = GAME_CLOCKS[game_clock]
        clock = _("%s chacun") % describe(timedelta(minutes=minutes))
        if seconds:
            clock = _("%(time)s, plus %(seconds)d s par coup") % {"time": clock, "seconds": seconds}
    return _("%s, table stricte") % clock if is_strict else clock
