from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.http import PlayerRequest, action_view

from . import actions


def lobby(request: PlayerRequest) -> HttpResponse:
    return render(request, "freecell/lobby.html")


@action_view(back_to="freecell:lobby")
def new_game(request: PlayerRequest) -> HttpResponse:
    return redirect(actions.start_game(request.user))


@action_view(back_to="freecell:lobby")
def set_auto_play(request: PlayerRequest) -> HttpResponse:
    request.user.auto_play = "auto_play" in request.POST
    request.user.save(update_fields=["auto_play"])
    return HttpResponse(status=204)
