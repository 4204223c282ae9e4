from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from accounts.blocks import another_player
from accounts.forms import NameForm
from accounts.shared.http import PlayerRequest, action_view, cleaned
from accounts.shared.rate_limits import spend
from accounts.shared.refusals import Refusal

from . import actions
from .forms import NO_CLOCK, BotForm, LevelForm, TableForm
from .models import ChevaletGame

LONGEST_KEPT = 150
table_action = action_view(back_to="chevalet:lobby")


@vary_on_headers("HX-Request")
def lobby(request: PlayerRequest) -> HttpResponse:
    if request.htmx:
        return render(request, "chevalet/lobby.html#live-tables")
    forms = {
        "table_form": TableForm(auto_id="table-%s", initial=_table_terms(request.GET)),
        "bot_form": BotForm(auto_id="bot-%s", initial={"turn_time": NO_CLOCK}),
    }
    return render(request, "chevalet/lobby.html", forms)


def _table_terms(query: QueryDict) -> dict[str, object]:
    """Return the terms that were just refused, or else the usual ones."""
    return {**query.dict()} if "turn_time" in query else {"turn_time": 180, "is_rated": True}


@require_POST
def open_table(request: PlayerRequest) -> HttpResponse:
    try:
        spend("new_games", request.user.pk)
        terms = cleaned(TableForm(request.POST))
        if request.POST.get("name", "").strip():
            terms["invitee"] = another_player(request.user, **cleaned(NameForm(request.POST)))
        return redirect(actions.open_table(request.user, **terms))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        # The form comes back as it was filled.
        names = ("name", *TableForm.base_fields)
        kept = {name: request.POST[name][:LONGEST_KEPT] for name in names if name in request.POST}
        return redirect(reverse("chevalet:lobby", query=kept))


@table_action
def play_bot(request: PlayerRequest) -> HttpResponse:
    spend("new_games", request.user.pk)
    return redirect(actions.start_bot_game(request.user, **cleaned(BotForm(request.POST))))


@table_action
def join_table(request: PlayerRequest, code: str) -> HttpResponse:
    game = get_object_or_404(ChevaletGame, code=code)
    try:
        actions.join_table(request.user, game)
    except Refusal as refusal:
        # The table's own page says so, and offers the seat again when its host is back.
        if refusal.code != "host_away":
            raise
    return redirect(game)


@table_action
def close_table(request: PlayerRequest, code: str) -> HttpResponse:
    actions.close_table(request.user, get_object_or_404(ChevaletGame, code=code))
    return redirect("chevalet:lobby")


@table_action
def seat_bot(request: PlayerRequest, code: str) -> HttpResponse:
    game = get_object_or_404(ChevaletGame, code=code)
    actions.seat_bot(request.user, game, **cleaned(LevelForm(request.POST)))
    return redirect(game)


@table_action
def rematch(request: PlayerRequest, code: str) -> HttpResponse:
    spend("new_games", request.user.pk)
    return redirect(actions.ask_rematch(request.user, get_object_or_404(ChevaletGame, code=code)))
