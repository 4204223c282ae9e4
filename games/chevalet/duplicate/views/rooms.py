from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Player
from accounts.shared.http import PlayerRequest, is_loopback, shareable_address
from games.chevalet.drawing import whole_board
from games.chevalet.engine import Board
from games.referees import Json

from .. import rooms
from ..access import check_may_open, room_with
from ..models import Room
from ..sight import view_of
from .base import guarded, lobby_action


@login_not_required
@guarded
def room(request: HttpRequest, code: str) -> HttpResponse:
    """A room's one address: its table for a player, and an invitation for anyone else."""
    room = room_with(code)
    if not isinstance(player := request.user, Player):
        if room.is_solo or room.is_over:
            return redirect_to_login(request.path)
        # allauth's name for where signing up or in leads back to.
        context = {"room": room, "redirect_field_value": request.path}
        return render(request, "duplicate/invitation.html", context)
    if room.is_over and room.number:
        return redirect("duplicate:results", code)
    check_may_open(player, room)
    if room.participants.filter(player=player, has_left=False).exists():
        return render(request, "duplicate/table.html", live_context(request, room, player))
    if room.host == player and not room.is_over:
        return redirect("duplicate:hall", code)
    return render(request, "duplicate/invitation.html", {"room": room})


@guarded
def hall(request: PlayerRequest, code: str) -> HttpResponse:
    check_may_open(request.user, room := room_with(code))
    if room.is_solo:
        return redirect(room)
    return render(request, "duplicate/hall.html", live_context(request, room, request.user))


@lobby_action
def join(request: PlayerRequest, code: str) -> HttpResponse:
    rooms.join(request.user, room := room_with(code))
    return redirect(room)


@lobby_action
def leave(request: PlayerRequest, code: str) -> HttpResponse:
    rooms.leave(request.user, room_with(code))
    return redirect("duplicate:lobby")


def live_context(request: HttpRequest, room: Room, player: Player) -> Json:
    """The page's scripts draw the tiles, from the same view as its socket sends."""
    address = shareable_address(request, room.get_absolute_url())
    return {
        "room": room,
        "first_view": view_of(room, player.pk),
        "is_live": True,
        "address": address,
        "is_local": is_loopback(address),
        **whole_board(Board.empty()),
    }
