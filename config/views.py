from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.evenings import next_closing
from accounts.models import Player
from games.models import Game


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    player = request.user
    context = {
        "closes_at": next_closing(timezone.now()),
        "games": Game.objects.unfinished_for(player) if isinstance(player, Player) else [],
    }
    return render(request, "home.html", context)
