from collections.abc import Callable
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from . import ledger, sessions
from .evenings import evening_of
from .models import Player

SEEN_EVERY = timedelta(seconds=30)


class VisitMiddleware:
    """Note that a player is here, renew their sign-in and top them up. It seldom writes."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if isinstance(player := request.user, Player):
            wallet = getattr(player, "wallet", None)
            if wallet is None or wallet.last_evening < evening_of(timezone.now()):
                player.wallet = ledger.note_visit(player)
            if timezone.now() - player.last_seen_at > SEEN_EVERY:
                player.note_present()
            sessions.renew(request)
        return self.get_response(request)
