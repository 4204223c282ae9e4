"""Who may sign up. A visitor's cookie holds the invitation that they came by."""

from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import AccessSettings, Invitation
from accounts.shared.refusals import Refusal

COOKIE = "invitation"


def remember(response: HttpResponse, code: str) -> None:
    """Not in a session, or each made-up link would add a row to the database."""
    response.set_signed_cookie(
        COOKIE,
        code,
        max_age=timedelta(days=1),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def check_may_sign_up(request: HttpRequest) -> None:
    if _needs_invitation() and not Invitation.objects.usable().filter(code=_code(request)).exists():
        raise _uninvited(request)


def take_a_place(request: HttpRequest) -> None:
    """Call this in the transaction that creates the account, so that a failure costs no use."""
    if _needs_invitation():
        # One statement checks and counts: of two who race for the last use, one gets it.
        invitation = Invitation.objects.usable().filter(code=_code(request))
        if not invitation.update(uses=F("uses") + 1):
            raise _uninvited(request)


def _needs_invitation() -> bool:
    signup = AccessSettings.get_solo().signup
    if signup == AccessSettings.Signup.CLOSED:
        raise Refusal("signup_closed", _("Les inscriptions sont fermées pour le moment."))
    return signup == AccessSettings.Signup.BY_INVITATION


def _code(request: HttpRequest) -> str:
    return request.get_signed_cookie(COOKIE, default="") or ""


def _uninvited(request: HttpRequest) -> Refusal:
    if not _code(request):
        message = _(
            "On s’inscrit ici sur invitation. Demandez un lien à la personne qui tient le site."
        )
        return Refusal("invitation_needed", message)
    invitation = Invitation.objects.filter(code=_code(request)).first()
    if invitation is None:
        message = _("Cette invitation n’existe pas, ou plus. Vérifiez que le lien est complet.")
        return Refusal("invitation_unknown", message)
    if invitation.uses >= invitation.most_uses:
        message = _(
            "Cette invitation a déjà servi autant de fois que prévu. Demandez-en une autre."
        )
        return Refusal("invitation_used", message)
    return Refusal("invitation_expired", _("Cette invitation a expiré. Demandez-en une autre."))
