"""The times a turn may last."""

from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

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
