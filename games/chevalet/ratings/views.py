from django.http import HttpResponse
from django.shortcuts import render

from accounts.shared.http import PlayerRequest

from .leaderboard import ACTIVE_FOR, leaders, place_of
from .scale import GAMES_TO_SETTLE, NEWCOMER


def leaderboard(request: PlayerRequest) -> HttpResponse:
    places, mine = leaders(), place_of(request.user)
    if mine.rank and mine.rating not in [place.rating for place in places]:
        places.append(mine)
    context = {
        "places": places,
        "mine": mine,
        "start": NEWCOMER.mu,
        "games": GAMES_TO_SETTLE,
        "days": ACTIVE_FOR.days,
    }
    return render(request, "ratings/leaderboard.html", context)
