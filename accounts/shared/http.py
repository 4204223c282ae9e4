"""What the players' views have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from accounts.models import Player

from .refusals import Refusal

P = ParamSpec("P")


class SiteRequest(HttpRequest):
    htmx: HtmxDetails


class PlayerRequest(SiteRequest):
    """A request that has passed LoginRequiredMiddleware."""

    user: Player


View = Callable[Concatenate[PlayerRequest, P], HttpResponse]


def action_view(back_to: str) -> Callable[[View[P]], View[P]]:
    """Mark a POST view. If its action is refused, the player reads why on the page `back_to`."""

    def decorate(view: View[P]) -> View[P]:
        @wraps(view)
        def explained(request: PlayerRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
            try:
                return view(request, *args, **kwargs)
            except Refusal as refusal:
                messages.error(request, refusal.message)
                return redirect(back_to)

        return require_POST(explained)

    return decorate


def password_required(view: View[P]) -> View[P]:
    """Mark a page that asks for the password. A player who has none chooses one first."""

    @wraps(view)
    def guarded(request: PlayerRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if request.user.has_usable_password():
            return view(request, *args, **kwargs)
        return redirect_to_login(request.get_full_path(), "account_change_password")

    return guarded


def posted(request: HttpRequest) -> QueryDict | None:
    """Return what to bind a form to. An empty POST is still a POST."""
    return request.POST if request.method == "POST" else None


def cleaned(form: BaseForm) -> dict[str, Any]:
    """Return a form's values, for forms that only a tampered or outdated page can fail."""
    if form.is_valid():
        return form.cleaned_data
    reasons = [str(message) for errors in form.errors.values() for message in errors]
    raise Refusal("invalid", " ".join(reasons))


def shareable_address(request: HttpRequest, path: str) -> str:
    """Return an address for other devices, even if this page was opened on the site's machine."""
    address = request.build_absolute_uri(path)
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL and is_loopback(address) else address


def is_loopback(address: str) -> bool:
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")
