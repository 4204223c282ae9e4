from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.http import PlayerRequest, action_view, cleaned
from games.models import Status

from . import actions
from .forms import BotForm, TableForm
from .models import ChevaletGame

MOST_TABLES_LISTED = 50


def lobby(request: PlayerRequest) -> HttpResponse:
    tables = ChevaletGame.objects.filter(status=Status.WAITING).exclude(seats__player=request.user)
    context = {
        "tables": tables.prefetch_related("seats__player").order_by("-pk")[:MOST_TABLES_LISTED],
        "games": ChevaletGame.objects.unfinished_for(request.user),
        "table_form": TableForm(auto_id="table-%s"),
        "bot_form": BotForm(auto_id="bot-%s"),
    }
    part = "#tables" if request.headers.get("HX-Request") else ""
    return render(request, f"chevalet/lobby.html{part}", context)


@action_view(back_to="chevalet:lobby")
def open_table(request: PlayerRequest) -> HttpResponse:
    return redirect(actions.open_table(request.user, **cleaned(TableForm(request.POST))))


@action_view(back_to="chevalet:lobby")
def play_bot(request: PlayerRequest) -> HttpResponse:
    return redirect(actions.start_bot_game(request.user, **cleaned(BotForm(request.POST))))


@action_view(back_to="chevalet:lobby")
def join_table(request: PlayerRequest, code: str) -> HttpResponse:
    game = get_object_or_404(ChevaletGame, code=code)
    actions.join_table(request.user, game)
    return redirect(game)


@action_view(back_to="chevalet:lobby")
def close_table(request: PlayerRequest, code: str) -> HttpResponse:
    actions.close_table(request.user, get_object_or_404(ChevaletGame, code=code))
    return redirect("chevalet:lobby")
