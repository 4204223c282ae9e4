"""The site's day runs from 21:00 to 21:00, in the site's time zone."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

CLOSING_TIME = time(21)


def closing_on(day: date) -> datetime:
    # In UTC, since differences between local times ignore the change of the clocks.
    return datetime.combine(day, CLOSING_TIME, timezone.get_default_timezone()).astimezone(UTC)


def evening_of(moment: datetime) -> date:
    """Return the date of the first 21:00 after this moment."""
    day = moment.astimezone(timezone.get_default_timezone()).date()
    return day if moment < closing_on(day) else day + timedelta(days=1)


def next_closing(moment: datetime) -> datetime:
    return closing_on(evening_of(moment))
