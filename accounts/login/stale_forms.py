"""Forms that were opened before their player signed in or out in another tab.

Django changes the CSRF cookie at each sign-in, which makes every open page's token wrong.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import REDIRECT_FIELD_NAME, SESSION_KEY
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views import csrf

from accounts.models import Player

# Says whose pages hold the CSRF cookie's token, without naming them.
LEFT_BY_COOKIE = "left_by"
ENTRANCES = ("account_login", "account_signup", "mfa_authenticate")
# They mean the same whoever is signed in.
IMPERSONAL_FORMS = ("account_logout", "set_language")


class StaleFormMiddleware:
    """Keep a player's open pages working if they sign out, then in again."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or settings.CSRF_COOKIE_NAME not in request.COOKIES:
            return self.get_response(request)
        before = request.session.get(SESSION_KEY)
        response = self.get_response(request)
        after = request.session.get(SESSION_KEY)
        if before and not after:
            response.set_cookie(
                LEFT_BY_COOKIE,
                _mark_of(request, before),
                max_age=timedelta(days=1),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        elif after and not before and (mark := request.COOKIES.get(LEFT_BY_COOKIE)):
            response.delete_cookie(LEFT_BY_COOKIE, samesite="Lax")
            if constant_time_compare(mark, _mark_of(request, after)):
                response.cookies.pop(settings.CSRF_COOKIE_NAME, None)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """Send on, before the token is checked, someone who has signed in meanwhile."""
        is_entering = request.method == "POST" and _route_of(request) in ENTRANCES
        if not is_entering or not isinstance(request.user, Player):
            return None
        message = _("Cet appareil est déjà connecté, sous le pseudo %(player)s.")
        messages.info(request, message % {"player": request.user})
        return redirect(next_page(request) or reverse("home"))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Lead back to the form if it looks like one of ours that has only grown old."""
    origin = request.headers.get("Origin")
    is_own_origin = origin == f"{request.scheme}://{request.get_host()}"
    has_both_halves = (
        settings.CSRF_COOKIE_NAME in request.COOKIES
        and len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    )
    if not has_both_halves or (origin and not is_own_origin):
        return csrf.csrf_failure(request, reason)
    route = _route_of(request)
    if is_own_origin and route in IMPERSONAL_FORMS:
        # The browser vouches that one of our pages sent it.
        assert request.resolver_match
        response: HttpResponse = request.resolver_match.func(request)
        return response
    messages.warning(
        request,
        _(
            "Cette page avait été ouverte avant une connexion dans un autre onglet. "
            "Rien n’a été fait : vous pouvez recommencer."
        ),
    )
    if "HX-Request" in request.headers:
        return HttpResponseForbidden(headers={"HX-Refresh": "true"})
    if route in ENTRANCES:
        query = {REDIRECT_FIELD_NAME: page} if (page := next_page(request)) else None
        return redirect(reverse(route, query=query))
    return redirect(page_of_form(request))


def page_of_form(request: HttpRequest) -> str:
    """Return the page that sent a POST. Most forms' own addresses cannot be opened."""
    if referrer := _if_ours(request, request.headers.get("Referer")):
        path = urlsplit(referrer)._replace(scheme="", netloc="").geturl()
        return _if_ours(request, path) or reverse("home")
    return reverse("home")


def next_page(request: HttpRequest) -> str:
    name = REDIRECT_FIELD_NAME
    return _if_ours(request, request.POST.get(name) or request.GET.get(name))


def _if_ours(request: HttpRequest, address: str | None) -> str:
    # `redirect` would take a bare word for the name of a route.
    if address and address.startswith(("/", "http://", "https://")):
        return address if url_has_allowed_host_and_scheme(address, request.get_host()) else ""
    return ""


def _route_of(request: HttpRequest) -> str:
    assert request.resolver_match
    return request.resolver_match.view_name


def _mark_of(request: HttpRequest, player_id: str) -> str:
    token = request.COOKIES[settings.CSRF_COOKIE_NAME]
    return salted_hmac(__name__, repr((player_id, token)), algorithm="sha256").hexdigest()
