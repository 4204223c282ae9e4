from allauth.account import views as allauth
from allauth.mfa.totp import views as totp
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.shared.http import PlayerRequest
from accounts.shared.refusals import Refusal

from . import two_factor
from .invitations import check_may_sign_up, remember


@login_not_required
def signup(request: HttpRequest) -> HttpResponse:
    try:
        if request.user.is_anonymous:
            check_may_sign_up(request)
    except Refusal as refusal:
        context = {"reason": refusal.message, "redirect_field_value": request.GET.get("next")}
        return render(request, "account/signup_closed.html", context)
    return allauth.signup(request)  # type: ignore[no-any-return]


@login_not_required
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    response = redirect("account_signup")
    remember(response, code)
    return response


@login_not_required
def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    try:
        return allauth.confirm_email(request, key=key)  # type: ignore[no-any-return]
    except Http404:
        # The link has served since its page was opened, and that page now says so.
        return redirect("account_confirm_email", key)


def change_password(request: PlayerRequest) -> HttpResponse:
    view = allauth.password_change if request.user.has_usable_password() else allauth.password_set
    return view(request)  # type: ignore[no-any-return]


def activate_totp(request: PlayerRequest) -> HttpResponse:
    # Sent a second time, allauth's form would lead to the page that undoes it.
    if request.method == "POST" and two_factor.is_enabled(request.user):
        return redirect("mfa_index")
    return totp.activate_totp(request)  # type: ignore[no-any-return]


def deactivate_totp(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST" and not two_factor.is_enabled(request.user):
        return redirect("mfa_index")
    return totp.deactivate_totp(request)  # type: ignore[no-any-return]


@login_not_required
def admin_login(request: HttpRequest) -> HttpResponse:
    """Stand in for the admin's own form, which has no rate limit and asks for no code.

    allauth's `secure_admin_login` would still let staff post that form under another's name.
    """
    if request.user.is_anonymous:
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
    if not request.user.is_staff:
        raise PermissionDenied(_("L’administration est réservée à l’équipe du site."))
    return redirect("admin:index")
