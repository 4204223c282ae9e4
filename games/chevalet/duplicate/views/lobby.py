from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.shared.http import PlayerRequest, cleaned
from accounts.shared.rate_limits import spend
from games.chevalet.lexicons.models import WordList

from .. import rooms
from ..forms import AloneForm, RoomForm, pace_choices
from ..models import Participant, Room
from ..scoring import percentage
from .base import lobby_action

GAMES_A_PAGE = 20


def lobby(request: PlayerRequest) -> HttpResponse:
    forms = {"room_form": RoomForm(auto_id="room-%s"), "alone_form": AloneForm(auto_id="alone-%s")}
    context = {**forms, "word_list": WordList.objects.default()}
    return render(request, "duplicate/lobby.html", context)


@lobby_action
def open_room(request: PlayerRequest) -> HttpResponse:
    spend("draws", request.user.pk)
    return redirect(rooms.open_room(request.user, **cleaned(RoomForm(request.POST))))


@lobby_action
def play_alone(request: PlayerRequest) -> HttpResponse:
    spend("draws", request.user.pk)
    return redirect(rooms.play_alone(request.user, **cleaned(AloneForm(request.POST))))


def finished(request: PlayerRequest) -> HttpResponse:
    """List the player's finished games, or with `?open`, those of the open rooms."""
    is_public = "open" in request.GET
    public = Room.objects.filter(is_private=False).exclude(host__in=request.user.avoided())
    games = public.order_by("-pk") if is_public else rooms.rooms_of(request.user)
    games = games.filter(ended_at__isnull=False, number__gt=0).select_related("host", "draw")
    page = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page"))
    places = Participant.objects.filter(player=request.user, room__in=list(page))
    totals = dict(places.values_list("room", "total"))
    rows = [
        (room, percentage(totals[room.pk], room.tops_total) if room.pk in totals else None)
        for room in page
    ]
    context = {"page": page, "rows": rows, "is_public": is_public, "paces": pace_choices()}
    return render(request, "duplicate/finished.html", context)
