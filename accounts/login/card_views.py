"""The page that a card leads to, and on which a shared tablet changes player.

A card's link holds its code after a #, so no log gets it and opening it signs nobody in.
"""

from datetime import timedelta

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.models import SignInCode
from accounts.shared.http import PlayerRequest
from accounts.shared.refusals import Refusal

from . import cards
from .adapters import TOO_MANY_TRIES
from .stale_forms import next_page

# Signed: the tags of the cards that a shared tablet remembers. Each works while its card does.
COOKIE = "cards"
MOST_REMEMBERED = 40


@login_not_required
@never_cache
@sensitive_post_parameters()
def card(request: HttpRequest) -> HttpResponse:
    remembered = _remembered(request)
    context = {"cards": remembered, "next": next_page(request)}
    if request.method != "POST":
        return render(request, "account/card.html", context)
    try:
        code = _code_in(request, remembered)
        player = cards.use(code)
    except Refusal as refusal:
        context |= {"refusal": refusal.message, "typed": request.POST.get("code", "")[:100]}
        return render(
            request,
            "account/card.html",
            context,
            status=429 if refusal.code == "throttled" else 200,
        )
    if request.user.is_authenticated:
        logout(request)
    login(request, player, settings.AUTHENTICATION_BACKENDS[0])
    request.session[cards.OPENED_BY] = code.pk
    messages.success(request, _("Bonjour, %s !") % player)
    response = redirect(next_page(request) or "home")
    if "shared" in request.POST and code.expires_at is None:
        kept = [code, *(it for it in remembered if it != code)][:MOST_REMEMBERED]
        response.set_signed_cookie(
            COOKIE,
            ".".join(map(_tag, kept)),
            max_age=timedelta(days=400),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


@login_not_required
@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    response = redirect("account_card")
    response.delete_cookie(COOKIE, samesite="Lax")
    return response


@require_POST
def revoke_own(request: PlayerRequest) -> HttpResponse:
    # This device stays signed in, or a member without a password would be locked out at once.
    request.session.pop(cards.OPENED_BY, None)
    request.session.save()
    cards.revoke_codes(request.user, by=request.user)
    messages.success(request, _("Votre carte ne sert plus."))
    return redirect("accounts:preferences")


def _tag(code: SignInCode) -> str:
    """An id alone could be someone else's card, once an older backup has been restored."""
    return f"{code.pk}-{code.digest[:8]}"


def _remembered(request: HttpRequest) -> list[SignInCode]:
    tags = (request.get_signed_cookie(COOKIE, default="") or "").split(".")
    ids = [tag.partition("-")[0] for tag in tags if tag]
    known = SignInCode.objects.cards().filter(pk__in=ids, player__is_active=True)
    by_name = known.select_related("player").order_by("player__name_key")
    return [code for code in by_name if _tag(code) in tags]


def _code_in(request: HttpRequest, remembered: list[SignInCode]) -> SignInCode:
    if chosen := request.POST.get("card"):
        code = next((it for it in remembered if str(it.pk) == chosen), None)
    elif not ratelimit.consume(request, action="card_failed", dry_run=True):
        raise Refusal("throttled", str(TOO_MANY_TRIES))
    elif not (code := cards.code_typed(request.POST.get("code", ""))):
        ratelimit.consume(request, action="card_failed")
    if code is None:
        raise cards.unknown_code()
    return code
