"""The club as its players see it."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from accounts.shared.http import PlayerRequest, shareable_address
from accounts.shared.refusals import Refusal

from .. import export, meetings
from ..marks import table_of
from ..models import Meeting, Season

LISTED = 12
# More columns of marks than this fit on no sheet of paper.
MOST_COLUMNS_PRINTED = 16


def home(request: PlayerRequest) -> HttpResponse:
    context = {
        "coming": Meeting.objects.coming()[:LISTED],
        "past": Meeting.objects.exclude(closed_at=None).order_by("-starts_at")[:LISTED],
        "seasons": Season.objects.filter(first_day__lte=timezone.localdate()),
    }
    return render(request, "club/home.html", context)


def meeting(request: PlayerRequest, meeting_id: int) -> HttpResponse:
    meeting = get_object_or_404(Meeting, pk=meeting_id)
    code = request.GET.get("code", "")
    is_here = meeting.attendees.filter(player=request.user, is_here=True).exists()
    may_join = meetings.has_code(meeting, code) and not (is_here or meeting.closed_at)
    context = {
        "meeting": meeting,
        "code": code if may_join else None,
        "season": Season.objects.on(meeting.day),
        "is_ahead": meeting.starts_at > timezone.now(),
    }
    return render(request, "club/meeting.html", context)


def meeting_of(request: PlayerRequest, code: str) -> HttpResponse:
    theirs = Meeting.objects.filter(Q(rounds__tables__game__code=code) | Q(games__room__code=code))
    # A table that was started again has let go of its first game.
    return redirect(theirs.first() or Meeting.objects.coming().first() or "club:home")


@require_POST
def join(request: PlayerRequest, meeting_id: int) -> HttpResponse:
    meeting = get_object_or_404(Meeting, pk=meeting_id)
    try:
        meetings.join(request.user, meeting, request.POST.get("code", ""))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(meeting)
    return redirect(next(iter(meetings.running_rooms(meeting)), meeting))


@require_POST
def leave(request: PlayerRequest, meeting_id: int) -> HttpResponse:
    meeting = get_object_or_404(Meeting, pk=meeting_id)
    try:
        meetings.set_presence(meeting, request.user, is_here=False)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(meeting)


def calendar(request: PlayerRequest, meeting_id: int) -> HttpResponse:
    meeting = get_object_or_404(Meeting, pk=meeting_id)
    content = export.calendar_file(meeting, shareable_address(request, meeting.get_absolute_url()))
    return _download(f"seance-{meeting.day}.ics", "text/calendar", content)


def season(request: PlayerRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    table = table_of(season)
    context = {
        "season": season,
        "table": table,
        "is_wide": len(table.meetings) > MOST_COLUMNS_PRINTED,
    }
    return render(request, "club/season.html", context)


def season_csv(request: PlayerRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    response = _download(f"saison-{slugify(season.name.replace('–', '-'))}.csv", "text/csv")
    export.write_season(table_of(season), response)  # type: ignore[arg-type]
    return response


def _download(name: str, kind: str, content: bytes = b"") -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=f"{kind}; charset=utf-8", headers=headers)
