"""The e-mails about an account itself."""

import logging

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.email_addresses import confirmed_address, pending_address
from accounts.mail import link_for
from accounts.models import OutgoingEmail, Player
from accounts.outbox.backend import PlayerEmail

from .reset_links import ResetTokenGenerator, reset_path

logger = logging.getLogger(__name__)

Kind = OutgoingEmail.Kind

# By the name that allauth gives each event.
NOTICES = {
    "account/email/password_changed": gettext_lazy("Votre mot de passe a été changé"),
    "account/email/password_reset": gettext_lazy("Votre mot de passe a été changé"),
    "account/email/password_set": gettext_lazy("Votre compte a désormais un mot de passe"),
    "account/email/email_changed": gettext_lazy("Votre adresse e-mail a été changée"),
    "account/email/email_deleted": gettext_lazy("Votre adresse e-mail a été retirée"),
    "mfa/email/totp_activated": gettext_lazy("La connexion en deux étapes a été activée"),
    "mfa/email/totp_deactivated": gettext_lazy("La connexion en deux étapes a été désactivée"),
    "mfa/email/recovery_codes_generated": gettext_lazy("Vos codes de secours ont été remplacés"),
}

STAFF_CHANGES = {
    "name": gettext_lazy("L’équipe du site a changé votre pseudo"),
    "address": gettext_lazy("L’équipe du site a changé votre adresse e-mail"),
    "no_address": gettext_lazy("L’équipe du site a retiré votre adresse e-mail"),
    "password": gettext_lazy("L’équipe du site a changé votre mot de passe"),
    "no_password": gettext_lazy("L’équipe du site a retiré votre mot de passe"),
    "card": gettext_lazy("L’équipe du site a émis une carte ou un code qui ouvre votre compte"),
    "two_factor": gettext_lazy("L’équipe du site a désactivé votre connexion en deux étapes"),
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
    if send_confirmation(request, player, address):
        message = _("Un lien va partir pour %(address)s. Ouvrez-le pour confirmer votre adresse.")
        messages.info(request, message % {"address": address})


def send_confirmation(request: HttpRequest, player: Player, address: str) -> bool:
    row = EmailAddress.objects.add_email(request, player, address)
    link = link_for(
        request, reverse("account_confirm_email", args=[EmailConfirmationHMAC(row).key])
    )
    return _send(request, Kind.CONFIRMATION, player, address, link=link)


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


def tell_of_staff_change(player: Player, change: str) -> bool:
    """Write to the confirmed address, so before any change to it. Return whether there is one."""
    address = confirmed_address(player)
    if not address or not settings.SENDS_MAIL:
        return False
    context: dict[str, Player | StrOrPromise] = {"player": player, "news": STAFF_CHANGES[change]}
    with translation.override(player.language or settings.LANGUAGE_CODE):
        subject = render_to_string("account/email/notice_subject.txt", context).strip()
        body = render_to_string("account/email/staff_change_message.txt", context)
    PlayerEmail(subject, body, to=[address], player=player, kind=Kind.NOTICE).send()
    return True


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
    # Staff may be reading the site in another language than the player.
    is_reader = request.user.is_anonymous or request.user == player
    usual = translation.get_language() if is_reader else settings.LANGUAGE_CODE
    with translation.override(player.language or usual):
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
