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

from accounts.email_addresses import confirmed_address, pending_address
from accounts.mail import link_for
from accounts.models import OutgoingEmail, Player
from accounts.outbox.backend import PlayerEmail
from accounts.reset_links import ResetTokenGenerator, reset_path

logger = logging.getLogger(__name__)

Kind = OutgoingEmail.Kind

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
    """Write to the address that awaits confirmation, if any, and tell the player so."""
    address = pending_address(player)
    if not address or not settings.SENDS_MAIL:
        return
    if not ratelimit.consume(request, action="confirm_email", key=address):
        message = _(
            "Un lien vient déjà d’être demandé pour %(address)s. Réessayez dans trois minutes."
        )
        messages.info(request, message % {"address": address})
        return
    row = EmailAddress.objects.add_email(request, player, address)
    link = link_for(
        request, reverse("account_confirm_email", args=[EmailConfirmationHMAC(row).key])
    )
    if _send(request, Kind.CONFIRMATION, player, address, link=link):
        message = _("Un lien va partir pour %(address)s. Ouvrez-le pour confirmer votre adresse.")
        messages.info(request, message % {"address": address})


def last_confirmation(player: Player, address: str) -> OutgoingEmail | None:
    emails = player.emails.filter(kind=Kind.CONFIRMATION, address=address)
    return emails.defer("content").order_by("pk").last()


def confirmation_is_relevant(email: OutgoingEmail) -> bool:
    player = email.player
    return player is not None and pending_address(player) == email.address and _is_latest(email)


def send_reset_link(request: HttpRequest, player: Player, address: str) -> None:
    key = ResetTokenGenerator().make_token(player)
    link = link_for(request, reset_path(player, key))
    _send(request, Kind.RESET, player, address, reference=key, link=link)


def reset_is_relevant(email: OutgoingEmail) -> bool:
    player = email.player
    return (
        player is not None
        and player.is_active
        and confirmed_address(player) == email.address
        and ResetTokenGenerator().check_token(player, email.reference)
        and _is_latest(email)
    )


def send_notice(request: HttpRequest, event: str, player: Player, address: str) -> None:
    link = link_for(request, reverse("account_reset_password"))
    _send(request, Kind.NOTICE, player, address, news=NOTICES[event], link=link)


def _is_latest(email: OutgoingEmail) -> bool:
    """Someone who asked five times while the mail server was down needs one link."""
    alike = OutgoingEmail.objects.filter(player=email.player, kind=email.kind)
    return not alike.filter(address=email.address, pk__gt=email.pk).exists()


def _send(
    request: HttpRequest,
    kind: str,
    player: Player,
    address: str,
    *,
    reference: str = "",
    **context: object,
) -> bool:
    """Put an e-mail in the outbox, and say whether that could be done."""
    if not address or not settings.SENDS_MAIL:
        return False
    with translation.override(player.language or translation.get_language()):
        text = get_adapter(request).render_mail(
            f"account/email/{kind}", address, {"player": player, **context}
        )
    try:
        PlayerEmail(
            text.subject, text.body, to=[address], player=player, kind=kind, reference=reference
        ).send()
    except ValueError as error:
        # A domain that forms accept and that cannot be encoded.
        logger.error("A %s e-mail could not be written: %r", kind, error)
        messages.error(request, _("Le site n’a pas pu vous envoyer d’e-mail. Vérifiez l’adresse."))
        return False
    return True
