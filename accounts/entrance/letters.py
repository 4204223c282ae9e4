"""The e-mails about an account itself."""

import logging

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.email_addresses import pending_address
from accounts.mail import link_for
from accounts.models import Player
from accounts.reset_links import reset_path

logger = logging.getLogger(__name__)

# By the name that allauth gives each event.
NOTICES = {
    "account/email/password_changed": gettext_lazy("Votre mot de passe a été changé"),
    "account/email/password_reset": gettext_lazy("Votre mot de passe a été changé"),
    "account/email/email_changed": gettext_lazy("Votre adresse e-mail a été changée"),
    "account/email/email_deleted": gettext_lazy("Votre adresse e-mail a été retirée"),
    "mfa/email/totp_activated": gettext_lazy("La connexion en deux étapes a été activée"),
    "mfa/email/totp_deactivated": gettext_lazy("La connexion en deux étapes a été désactivée"),
    "mfa/email/recovery_codes_generated": gettext_lazy("Vos codes de secours ont été remplacés"),
}


def ask_confirmation(request: HttpRequest, player: Player) -> None:
    """Write to the address that awaits confirmation, if any, and tell the player how it went."""
    address = pending_address(player)
    if not address or not settings.SENDS_MAIL:
        return
    if not ratelimit.consume(request, action="confirm_email", key=address):
        message = _(
            "Un message vient déjà de partir pour %(address)s. Réessayez dans trois minutes."
        )
        messages.info(request, message % {"address": address})
        return
    row = EmailAddress.objects.add_email(request, player, address)
    link = link_for(
        request, reverse("account_confirm_email", args=[EmailConfirmationHMAC(row).key])
    )
    if _send(request, "confirmation", player, address, link=link):
        message = _("Pour confirmer votre adresse, ouvrez le lien envoyé à %(address)s.")
        messages.info(request, message % {"address": address})


def send_reset_link(request: HttpRequest, player: Player, address: str) -> None:
    _send(request, "reset", player, address, link=link_for(request, reset_path(player)))


def send_notice(request: HttpRequest, event: str, player: Player, address: str) -> None:
    link = link_for(request, reverse("account_reset_password"))
    _send(request, "notice", player, address, news=NOTICES[event], link=link)


def _send(
    request: HttpRequest, letter: str, player: Player, address: str, **context: object
) -> bool:
    if not address or not settings.SENDS_MAIL:
        return False
    try:
        with translation.override(player.language or translation.get_language()):
            get_adapter(request).send_mail(
                f"account/email/{letter}", address, {"player": player, **context}
            )
    except (OSError, ValueError) as error:
        # The ValueError is for a domain that forms accept and that cannot be encoded.
        logger.error("The mail server did not take a %s e-mail: %r", letter, error)
        messages.error(request, _("Le site n’a pas pu vous envoyer d’e-mail. Réessayez plus tard."))
        return False
    return True
