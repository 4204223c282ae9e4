from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from accounts.blocks import another_player
from accounts.forms import NameForm
from accounts.shared.http import PlayerRequest, action_view, cleaned
from accounts.shared.rate_limits import spend
from accounts.shared.refusals import Refusal

from . import actions, choices, matchmaking
from .forms import BotForm, LevelForm, TableForm
from .models import ChevaletGame

LONGEST_KEPT = 150
table_action = action_view(back_to="chevalet:lobby")


@vary_on_headers("HX-Request")
def lobby(request: PlayerRequest) -> HttpResponse:
    if request.htmx:
        return render(request, "chevalet/lobby.html#live-tables")
    player, query = request.user, request.GET
    # Terms that were just refused come back as they were filled.
    table = query.dict() if "turn_time" in query else choices.table_choices(player)
    bot = choices.bot_choices(player)
    context = {
        "table_form": TableForm(auto_id="table-%s", initial=table),
        "bot_form": BotForm(auto_id="bot-%s", initial=bot),
        "quick_terms": cleaned(TableForm(choices.quick_choices(player))),
        "table_terms": cleaned(TableForm(choices.table_choices(player))),
        "bot_terms": cleaned(BotForm(bot)),
        "is_unfolded": "turn_time" in query or "name" in query,
    }
    return render(request, "chevalet/lobby.html", context)


@table_action
def find_game(request: PlayerRequest) -> HttpResponse:
    player = request.user
    spend("new_games", player.pk)
    terms = cleaned(TableForm(choices.quick_choices(player)))
    del terms["is_private"]
    level = cleaned(BotForm(choices.bot_choices(player)))["level"]
    return redirect(matchmaking.find_game(player, **terms, level=level))


@table_action
def stop_looking(request: PlayerRequest) -> HttpResponse:
    matchmaking.stop_looking(request.user)
    return HttpResponse(status=204) if request.htmx else redirect("chevalet:lobby")


@table_action
def challenge(request: PlayerRequest) -> HttpResponse:
    """In one tap, on the remembered terms."""
    player = request.user
    spend("new_games", player.pk)
    invitee = another_player(player, **cleaned(NameForm(request.POST)))
    terms = cleaned(TableForm(choices.table_choices(player)))
    return redirect(actions.open_table(player, **terms, invitee=invitee))


@require_POST
def open_table(request: PlayerRequest) -> HttpResponse:
    try:
        spend("new_games", request.user.pk)
        terms = cleaned(form := TableForm(request.POST))
        if request.POST.get("name", "").strip():
            terms["invitee"] = another_player(request.user, **cleaned(NameForm(request.POST)))
        game = actions.open_table(request.user, **terms)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        names = ("name", *TableForm.base_fields)
        kept = {name: request.POST[name][:LONGEST_KEPT] for name in names if name in request.POST}
        return redirect(reverse("chevalet:lobby", query=kept))
    choices.remember(request.user, "table", form)
    return redirect(game)


@table_action
def play_bot(request: PlayerRequest) -> HttpResponse:
    spend("new_games", request.user.pk)
    game = actions.start_bot_game(request.user, **cleaned(form := BotForm(request.POST)))
    choices.remember(request.user, "bot", form)
    return redirect(game)


@table_action
def challenge_bot(request: PlayerRequest) -> HttpResponse:
    """In one tap, on the remembered terms, but never as training."""
    spend("new_games", request.user.pk)
    terms = cleaned(BotForm(choices.bot_choices(request.user))) | cleaned(LevelForm(request.POST))
    del terms["is_training"]
    return redirect(actions.start_bot_game(request.user, **terms))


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
