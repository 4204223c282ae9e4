from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from . import sessions
from .models import Player
from .visits import note_visit


class VisitMiddleware:
    """Note that a player is here, renew their sign-in and top them up. It seldom writes."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if isinstance(request.user, Player):
            note_visit(request.user)
            sessions.renew(request)
        return self.get_response(request)
