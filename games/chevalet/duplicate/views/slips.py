"""The page where the host types the slips."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.names import name_key
from accounts.shared.http import PlayerRequest
from accounts.shared.refusals import Refusal

from .. import paper
from ..access import check_is_host, room_with
from ..models import Answer, Room
from .base import guarded
from .rooms import live_context


@guarded
def desk(request: PlayerRequest, code: str) -> HttpResponse:
    check_is_host(request.user, room := room_with(code))
    if room.is_solo:
        return redirect(room)
    number = min(_turn_in(request.GET.get("turn", "")) or room.turns_ended, room.turns_ended)
    players = room.participants.filter(is_on_paper=True).select_related("player")
    slips = Answer.objects.filter(participant__in=players, number=number)
    answers = {answer.participant_id: answer for answer in slips}
    context = {
        "number": number,
        "turn": room.turn(number) if number else None,
        "rows": [
            (it, answers.get(it.pk)) for it in sorted(players, key=lambda it: name_key(str(it)))
        ],
        "longest": paper.LONGEST_SLIP,
    }
    return render(
        request, "duplicate/slips.html", live_context(request, room, request.user) | context
    )


@require_POST
def enter(request: PlayerRequest, code: str, participant_id: int) -> HttpResponse:
    number, text = _turn_in(request.POST.get("turn", "")), request.POST.get("slip", "")
    try:
        room = room_with(code)
        receipt = paper.enter_slip(request.user, room, participant_id, number=number, text=text)
    except Refusal as refusal:
        return JsonResponse({"is_refused": True, "message": refusal.message})
    return JsonResponse(
        {
            "slip": receipt.answer.written if receipt.answer else "",
            "is_miscounted": receipt.miscounted_as is not None,
            "message": _describe(receipt),
        }
    )


@require_POST
@guarded
def add_player(request: PlayerRequest, code: str) -> HttpResponse:
    room, name = room_with(code), request.POST.get("name", "")

    def add() -> None:
        if (added := paper.add_paper_player(request.user, room, name)).player_id:
            messages.info(request, _("%s était déjà dans la salle, et passe sur papier.") % added)

    return _back_to_desk(request, room, add)


@require_POST
@guarded
def remove(request: PlayerRequest, code: str, participant_id: int) -> HttpResponse:
    room = room_with(code)
    return _back_to_desk(
        request, room, lambda: paper.remove_paper_player(request.user, room, participant_id)
    )


def _back_to_desk(request: PlayerRequest, room: Room, action: Callable[[], object]) -> HttpResponse:
    check_is_host(request.user, room)
    query = {"turn": str(_turn_in(request.POST.get("turn", ""))), "name": ""}
    try:
        action()
    except Refusal as refusal:
        messages.error(request, refusal.message)
        query["name"] = request.POST.get("name", "")[: paper.LONGEST_SLIP]
    return redirect(reverse("duplicate:slips", args=[room.code], query=query))


def _turn_in(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 4 else 0


def _describe(receipt: paper.Receipt) -> str:
    if not (answer := receipt.answer):
        return ""
    if receipt.miscounted_as is not None:
        message = _("Mal compté : ce coup vaut %(score)d, et non %(claimed)d. C’est corrigé.")
        return message % {"score": answer.points, "claimed": receipt.miscounted_as}
    points = ngettext("%d point", "%d points", answer.points) % answer.points
    return _("%s : le top !") % points if answer.is_top else points
