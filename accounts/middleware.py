from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from . import ledger
from .evenings import evening_of
from .models import Player


class VisitMiddleware:
    """Apply the day's top-up at a player's first request. Later ones take no lock."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if isinstance(player := request.user, Player):
            wallet = getattr(player, "wallet", None)
            if wallet is None or wallet.last_evening < evening_of(timezone.now()):
                player.wallet = ledger.note_visit(player)
        return self.get_response(request)
