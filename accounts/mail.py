"""E-mails to players, each with a link that stops them."""

from django.conf import settings
from django.core import signing
from django.http import HttpRequest
from django.urls import reverse

from .models import OutgoingEmail, Player
from .outbox.backend import PlayerEmail

_signer = signing.Signer(salt="accounts.unsubscribe")


def context(request: HttpRequest) -> dict[str, bool]:
    return {"sends_mail": settings.SENDS_MAIL}


def link_to(path: str) -> str:
    return f"{settings.SITE_URL}{path}"


def link_for(request: HttpRequest, path: str) -> str:
    """Prefer the site's own address: a request's host is the sender's to choose."""
    return link_to(path) if settings.SITE_URL else request.build_absolute_uri(path)


def unsubscribe_link(player: Player) -> str:
    return link_to(reverse("accounts:unsubscribe", args=[_signer.sign(str(player.pk))]))


def player_of_unsubscribe_token(token: str) -> Player | None:
    try:
        return Player.objects.filter(pk=int(_signer.unsign(token)), deleted_at=None).first()
    except signing.BadSignature:
        return None


def send(player: Player, address: str, subject: str, body: str, turn: str = "") -> None:
    """Put an e-mail in the outbox. `turn` names the turn that it announces, if any."""
    link = unsubscribe_link(player)
    headers = {"List-Unsubscribe": f"<{link}>"}
    # RFC 8058 allows it over HTTPS only.
    if link.startswith("https:"):
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    kind = OutgoingEmail.Kind.TURN if turn else OutgoingEmail.Kind.OTHER
    PlayerEmail(
        subject, body, to=[address], headers=headers, player=player, kind=kind, reference=turn
    ).send()
