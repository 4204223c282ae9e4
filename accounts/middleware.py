from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.utils.translation import gettext as _

from .login import cards, sessions
from .login.stale_forms import page_of_form
from .models import Player
from .visits import note_visit


class SignInMiddleware(LoginRequiredMiddleware):
    """Send a visitor to the sign-in page, unless htmx asks: it would swap that page into a part."""

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        is_form = request.method == "POST"
        if is_form:
            message = _("Rien n’a été fait, car cet appareil n’est plus connecté.")
            messages.warning(request, message)
        if "HX-Request" in request.headers:
            return HttpResponseForbidden(headers={"HX-Refresh": "true"} if is_form else None)
        if is_form:
            return redirect_to_login(page_of_form(request))
        return super().handle_no_permission(request, view_func)


class VisitMiddleware:
    """Record that a player is online, renew their session, and apply the daily top-up."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A card is never valid for staff, even for a member who has become staff since.
        if request.user.is_staff and cards.OPENED_BY in request.session:
            logout(request)
        if isinstance(request.user, Player):
            note_visit(request.user)
            sessions.renew(request)
        return self.get_response(request)
