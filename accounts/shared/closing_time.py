"""The closing time: when rounds end and the site's next day begins, in the site's time zone."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

CLOSING_TIME = time(21)
# What can wait is put off for this long on either side of it.
AROUND_THE_CLOSING = timedelta(minutes=2)


def closing_hour() -> str:
    """Return the closing time as the reader writes it. No text spells it out."""
    wording = _("%(hour)d h %(minute)02d") if CLOSING_TIME.minute else _("%(hour)d h")
    return wording % {"hour": CLOSING_TIME.hour, "minute": CLOSING_TIME.minute}


def closing_on(day: date) -> datetime:
    # In UTC, since differences between local times ignore the change of the clocks.
    return datetime.combine(day, CLOSING_TIME, timezone.get_default_timezone()).astimezone(UTC)


def evening_of(moment: datetime) -> date:
    """Return the date of the first closing after this moment."""
    day = moment.astimezone(timezone.get_default_timezone()).date()
    return day if moment < closing_on(day) else day + timedelta(days=1)


def next_closing(moment: datetime) -> datetime:
    return closing_on(evening_of(moment))


def is_around_the_closing() -> bool:
    earlier = timezone.now() - AROUND_THE_CLOSING
    return next_closing(earlier) - earlier < 2 * AROUND_THE_CLOSING
