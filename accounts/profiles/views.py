from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from accounts.models import Player
from accounts.shared.http import PlayerRequest
from accounts.shared.refusals import Refusal

from .directory import MOST_FOUND, lately_seen, player_named, player_once_named, relation_to, search
from .follows import followed_by


@vary_on_headers("HX-Request")
def directory(request: PlayerRequest) -> HttpResponse:
    typed = request.GET.get("q", "").strip()
    found = search(typed, request.user) if typed else lately_seen(request.user)
    context = {"typed": typed, "found": found, "is_cut_short": len(found) == MOST_FOUND}
    if request.htmx:
        return render(request, "profiles/directory.html#found", context)
    followed = followed_by(request.user)
    return render(request, "profiles/directory.html", {**context, "followed": followed})


def completions(request: PlayerRequest) -> HttpResponse:
    """The options of a field that takes a player's name."""
    found = search(request.GET.get("name", ""), request.user)
    others = [player for player in found if player != request.user]
    return render(request, "profiles/directory.html#options", {"found": others})


def profile(request: PlayerRequest, name: str) -> HttpResponse:
    if (player := player_named(name)) is None:
        # A temporary redirect: another player may take the name.
        return redirect("profiles:profile", _player_or_404(name).username)
    context = {"player": player, "relation": relation_to(player, request.user)}
    return render(request, "profiles/profile.html", context)


@require_POST
def relate(
    request: PlayerRequest, name: str, action: Callable[[Player, Player], None]
) -> HttpResponse:
    """Follow, block, or undo either, then show the profile as that leaves it."""
    other = _player_or_404(name)
    try:
        action(request.user, other)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("profiles:profile", other.username)


def _player_or_404(name: str) -> Player:
    if player := player_named(name) or player_once_named(name):
        return player
    raise Http404
