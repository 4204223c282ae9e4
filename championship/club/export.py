"""A season for a spreadsheet, and a meeting for a calendar."""

from datetime import UTC, timedelta
from typing import IO

from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from accounts.shared.spreadsheets import as_text, excel_writer
from games import chance

from .marks import SeasonTable
from .models import Club, Meeting

USUAL_LENGTH = timedelta(hours=3)


def write_season(table: SeasonTable, file: IO[str]) -> None:
    writer = excel_writer(file)
    meetings = [f"{it.day:%d/%m/%Y} ({it.get_kind_display()})" for it in table.meetings]
    writer.writerow([_("Rang"), _("Joueur"), _("Total"), _("Présences"), *meetings])
    for line in table.lines:
        marks = [number_format(mark.value, 2) if mark else "" for mark in line.marks]
        figures = [number_format(line.total, 2), line.attendance, *marks]
        writer.writerow([line.rank, as_text(str(line.player)), *figures])


def calendar_file(meeting: Meeting, address: str) -> bytes:
    # Late, as it takes a while to load and is seldom needed.
    from icalendar import Calendar, Event

    event, start = Event(), meeting.starts_at.astimezone(UTC).replace(microsecond=0)
    for name, value in {
        # The same for each download, so that a calendar replaces its copy.
        "uid": f"{chance.fingerprint(meeting.code)[:32]}@veillee",
        "dtstamp": timezone.now(),
        "dtstart": start,
        "dtend": start + USUAL_LENGTH,
        "summary": f"{Club.current_name() or 'Veillée'} · {meeting.get_kind_display()}",
        "location": meeting.place,
        "url": address,
    }.items():
        if value:
            event.add(name, value)
    calendar = Calendar(version="2.0", prodid="-//Veillee//Club//FR")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
