"""The desk's pages about meetings and seasons."""

from uuid import uuid4

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.http import PlayerRequest, cleaned, is_loopback, posted, shareable_address
from accounts.shared.refusals import Refusal
from accounts.shared.staff_log import log
from games.referees import Json

from .. import forms, meetings, news, rounds, tables
from ..members import members
from ..models import Meeting, Season, Table
from .base import desk_action, organiser_required
from .members import members_with_cards

MEMBERS_A_PAGE = 60


def desk_context(request: PlayerRequest) -> Json:
    today, unclosed = timezone.localdate(), Meeting.objects.filter(closed_at=None)
    return {
        "current": unclosed.filter(starts_at__date__lte=today).order_by("starts_at"),
        "coming": unclosed.filter(starts_at__date__gt=today).order_by("starts_at"),
        "past": Meeting.objects.exclude(closed_at=None).order_by("-starts_at")[:3],
        "season": Season.objects.filter(first_day__lte=today).first(),
        "page": Paginator(members_with_cards(), MEMBERS_A_PAGE).get_page(request.GET.get("page")),
        "request_id": uuid4(),
    }


@desk_action
def open_now(request: PlayerRequest) -> HttpResponse:
    opened = meetings.open_meeting(request.user, **cleaned(forms.KindForm(request.POST)))
    return redirect("desk:meeting", opened.pk)


@organiser_required
def announce(request: PlayerRequest) -> HttpResponse:
    form = forms.AnnouncementForm(posted(request))
    if form.is_valid():
        return redirect(meetings.open_meeting(request.user, **form.cleaned_data))
    return render(request, "desk/form.html", {"form": form, "title": _("Annoncer une séance")})


@organiser_required
def move(request: PlayerRequest, meeting_id: int) -> HttpResponse:
    meeting = get_object_or_404(Meeting, pk=meeting_id)
    start = timezone.localtime(meeting.starts_at)
    initial = {"day": start.date(), "time": start.time(), "place": meeting.place}
    form = forms.WhenForm(posted(request), initial=initial)
    if not form.is_valid():
        return render(request, "desk/form.html", {"form": form, "title": _("Date et lieu")})
    Meeting.objects.filter(pk=meeting.pk).update(**form.cleaned_data)
    Season.objects.make_for(timezone.localdate(form.cleaned_data["starts_at"]))
    log(request.user, meeting, _("Date et lieu"))
    news.of_calendar(meeting)
    return redirect("desk:meeting", meeting.pk)


@organiser_required
def meeting(request: PlayerRequest, meeting_id: int) -> HttpResponse:
    """One form holds the roll and every button, so that no tick is lost for want of saving it."""
    meeting = get_object_or_404(Meeting, pk=meeting_id)
    if request.method == "POST":
        try:
            if not meeting.closed_at and "roll" in request.POST:
                _save_roll(meeting, request.POST)
            return _act(request, meeting) or redirect("desk:meeting", meeting.pk)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect("desk:meeting", meeting.pk)
    ways = _ways(meeting)
    listed = Q(pk__in=members().values("pk")) | Q(pk__in=ways)
    players = Player.objects.filter(listed, is_active=True).order_by("name_key")
    context = {
        "meeting": meeting,
        "roll": [(player, ways.get(player.pk, "")) for player in players],
        "ticks": " ".join(f"{way}{pk}" for pk, way in ways.items() if way),
        "terms": forms.TermsForm(None, meeting),
        "others_room": meetings.rooms_of_others(meeting, request.user).last(),
        "season": Season.objects.on(meeting.day),
    }
    return render(request, "desk/meeting.html", context)


ON_SCREEN, ON_PAPER = "s", "p"


def _ways(meeting: Meeting) -> dict[int, str]:
    rows = meeting.attendees.values_list("player", "is_here", "is_on_paper")
    return {pk: (ON_PAPER if paper else ON_SCREEN) if here else "" for pk, here, paper in rows}


def _save_roll(meeting: Meeting, sent: QueryDict) -> None:
    """Apply only the ticks that were changed: others may have joined since the page was opened."""
    before = {tick[1:]: tick[0] for tick in sent.get("roll", "").split()}
    after = dict.fromkeys(sent.getlist("here"), ON_SCREEN) | dict.fromkeys(
        sent.getlist("paper"), ON_PAPER
    )
    changed = [pk for pk in before.keys() | after.keys() if before.get(pk) != after.get(pk)]
    players = Player.objects.filter(
        pk__in=[it for it in changed if it.isdecimal() and len(it) < 16]
    )
    had_proposal = meeting.rounds.filter(started_at=None).exists()
    for player in players.order_by("pk"):
        way = after.get(str(player.pk))
        meetings.set_presence(meeting, player, is_here=bool(way), is_on_paper=way == ON_PAPER)
    terms = cleaned(forms.TermsForm(sent, meeting))
    Meeting.objects.filter(pk=meeting.pk).update(**terms)
    if had_proposal and not meeting.rounds.filter(started_at=None).exists():
        rounds.propose_round(meeting)


def _act(request: PlayerRequest, meeting: Meeting) -> HttpResponse | None:
    by, action = request.user, request.POST.get("action", "")
    verb, _colon, subject = action.partition(":")
    number = int(subject) if subject.isdecimal() and len(subject) < 10 else 0
    match verb:
        case "duplicate":
            return redirect(meetings.start_duplicate(meeting, by))
        case "take-over":
            meetings.take_over(meeting, by)
        case "pair":
            rounds.propose_round(meeting)
        case "swap":
            values = {name: request.POST.get(name) for name in ("one", "other")}
            rounds.swap(meeting, by, **cleaned(forms.SwapForm({**values, "round_id": number})))
        case "start":
            rounds.start_round(meeting, number)
        case "restart":
            tables.restart(get_object_or_404(Table, pk=number, round__meeting=meeting))
        case "result":
            return redirect("desk:table", number)
        case "close":
            meetings.close(meeting, by)
            return redirect(meeting)
        case "reopen":
            meetings.reopen(meeting, by)
        case "call-off":
            meetings.call_off(meeting, by)
            return redirect("desk:home")
    return None


@organiser_required
def hall(request: PlayerRequest, meeting_id: int) -> HttpResponse:
    meeting = get_object_or_404(Meeting, pk=meeting_id)
    address = shareable_address(request, f"{meeting.get_absolute_url()}?code={meeting.code}")
    context = {"meeting": meeting, "address": address, "is_local": is_loopback(address)}
    return render(request, "club/hall.html", context)


@organiser_required
def table(request: PlayerRequest, table_id: int) -> HttpResponse:
    table = get_object_or_404(Table.objects.exclude(second=None), pk=table_id)
    scores = {"first_score": table.first_score, "second_score": table.second_score}
    form = forms.ResultForm(posted(request), initial=scores)
    for name, player in zip(scores, (table.first, table.second), strict=True):
        form.fields[name].label = _("Points marqués par %s") % player
    form.fields["first_score"].widget.attrs["autofocus"] = True
    if form.is_valid():
        try:
            tables.enter_result(table, request.user, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            return redirect("desk:meeting", table.round.meeting_id)
    return render(request, "desk/form.html", {"form": form, "title": f"{table.round} · {table}"})


@organiser_required
def season(request: PlayerRequest, season_id: int) -> HttpResponse:
    form = forms.SeasonForm(posted(request), instance=get_object_or_404(Season, pk=season_id))
    if not form.is_valid():
        return render(request, "desk/form.html", {"form": form, "title": _("Régler la saison")})
    if form.has_changed():
        log(request.user, form.save(), _("Modifié depuis le bureau"))
    return redirect(form.instance)
