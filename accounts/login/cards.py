"""Signing in with a printed card, or with a code that a volunteer shows once."""

import hashlib
import re
from collections.abc import Collection
from datetime import timedelta
from textwrap import wrap

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Player, SignInCode
from accounts.shared.broadcast import recheck_sockets
from accounts.shared.refusals import Refusal
from accounts.shared.staff_log import log

from . import emails, two_factor

# Without the signs that are misread. A card has 79 random bits, and a code for one use 39.
ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CARD_LENGTH, ONE_USE_LENGTH = 16, 8
ONE_USE_LASTS = timedelta(minutes=15)
# In a session: the id of the code that opened it.
OPENED_BY = "sign_in_code"


def check_may_use_codes(player: Player) -> None:
    if player.deleted_at or not player.is_active:
        raise Refusal("suspended", _("Le compte « %s » est fermé ou suspendu.") % player)
    if player.is_staff or player.is_superuser:
        message = _("%s fait partie de l’équipe, qui se connecte par mot de passe.")
        raise Refusal("staff", message % player)
    if two_factor.is_enabled(player):
        message = _("%s utilise la connexion en deux étapes, qu’aucun code ne remplace.")
        raise Refusal("two_factor", message % player)


def issue_cards(players: Collection[Player], *, by: Player, request_id: str) -> dict[Player, str]:
    """Give each a new card, which ends their last. The same request gives the same cards."""
    for player in players:
        check_may_use_codes(player)
    codes, replaced = {}, []
    with transaction.atomic():
        for player in sorted(players, key=lambda player: player.pk):
            code, is_new = _issue(player, CARD_LENGTH, request_id, None)
            if is_new:
                replaced += _revoke(player.sign_in_codes.cards().exclude(digest=_digest(code)))
                log(by, player, _("Carte imprimée"))
                emails.tell_of_staff_change(player, "card")
            codes[player] = code
    _sign_out(replaced)
    return codes


@transaction.atomic
def issue_one_use_code(player: Player, *, by: Player, request_id: str) -> str:
    check_may_use_codes(player)
    code, is_new = _issue(player, ONE_USE_LENGTH, request_id, ONE_USE_LASTS)
    if is_new:
        _revoke(player.sign_in_codes.filter(expires_at__isnull=False).exclude(digest=_digest(code)))
        log(by, player, _("Code à usage unique remis"))
        emails.tell_of_staff_change(player, "card")
    return code


def revoke_codes(player: Player, *, by: Player) -> None:
    """End the player's card and codes, and sign out the devices that came in by any of them."""
    with transaction.atomic():
        if _revoke(player.sign_in_codes.all()) and by != player:
            log(by, player, _("Carte annulée"))
    _sign_out(list(player.sign_in_codes.all()))


def code_typed(text: str) -> SignInCode | None:
    """Find a code that works, whatever its case and spacing, even at the end of its link."""
    codes = SignInCode.objects.working().select_related("player")
    return codes.filter(digest=_digest(text.rpartition("#")[2])).first()


def use(code: SignInCode) -> Player:
    check_may_use_codes(code.player)
    # One statement checks and spends: of two who race for it, one gets in.
    own = SignInCode.objects.working().filter(pk=code.pk)
    if code.expires_at and not own.update(revoked_at=timezone.now()):
        raise unknown_code()
    return code.player


def unknown_code() -> Refusal:
    message = _("Ce code n’est pas le bon, ou ne sert plus. Vérifiez-le, ou voyez un bénévole.")
    return Refusal("unknown_code", message)


def _issue(
    player: Player, length: int, request_id: str, lasts: timedelta | None
) -> tuple[str, bool]:
    # From the request's random id, so that reloading the page does not void what it has printed.
    seed = salted_hmac(__name__, f"{request_id}:{player.pk}:{length}", algorithm="sha256")
    number = int(seed.hexdigest(), 16)
    signs = (ALPHABET[number // len(ALPHABET) ** at % len(ALPHABET)] for at in range(length))
    code = "-".join(wrap("".join(signs), 4))
    Player.objects.select_for_update(no_key=True).values("pk").get(pk=player.pk)
    expiry = {"expires_at": timezone.now() + lasts if lasts else None}
    stored, is_new = player.sign_in_codes.get_or_create(digest=_digest(code), defaults=expiry)
    if not SignInCode.objects.working().contains(stored):
        message = _("Cette page est périmée : le code prévu pour %s ne sert plus.")
        raise Refusal("stale", message % player)
    return code, is_new


def _digest(code: str) -> str:
    # A fast hash is enough for a card, which is random, and a shorter code soon expires.
    return hashlib.sha256(re.sub("[^A-Z0-9]", "", code.upper()).encode()).hexdigest()


def _revoke(codes: QuerySet[SignInCode]) -> list[SignInCode]:
    ended = list(codes.filter(revoked_at=None))
    SignInCode.objects.filter(pk__in=[it.pk for it in ended]).update(revoked_at=timezone.now())
    return ended


def _sign_out(codes: list[SignInCode]) -> None:
    """Outside any transaction, as this reads every session."""
    if ids := {code.pk for code in codes}:
        keys = [
            it.pk for it in Session.objects.iterator() if it.get_decoded().get(OPENED_BY) in ids
        ]
        Session.objects.filter(pk__in=keys).delete()
        for code in codes:
            recheck_sockets(code.player_id)
