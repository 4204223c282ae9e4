"""What staff may do to an account."""

from django.db import transaction
from django.utils.translation import gettext as _

from . import ledger
from .broadcast import broadcast, sockets_of
from .models import Entry, Player, Wallet
from .refusals import Refusal


@transaction.atomic
def adjust_balance(
    player: Player, amount: int, *, reason: str, request_id: str, by: Player
) -> None:
    """Give or take tokens, once for each request: a form sent twice pays once."""
    if player == by and not by.is_superuser:
        raise Refusal("yourself", _("Vous ne pouvez pas ajuster votre propre solde."))
    if not Wallet.objects.filter(player=player).exists():
        ledger.note_visit(player)
    try:
        ledger.post(player.pk, amount, Entry.Reason.ADJUSTMENT, f"{request_id}:{player.pk}", reason)
    except Refusal as refusal:
        values = {"player": player, "balance": ledger.locked_wallet(player.pk).balance}
        message = _("Le solde de %(player)s est de %(balance)d : il ne peut pas devenir négatif.")
        raise Refusal(refusal.code, message % values) from refusal


@transaction.atomic
def set_suspended(player: Player, is_suspended: bool, *, by: Player) -> None:
    if player == by:
        raise Refusal("yourself", _("Vous ne pouvez pas suspendre votre propre compte."))
    if player.is_staff and not by.is_superuser:
        raise Refusal("staff", _("%s fait partie de l’équipe : demandez au propriétaire.") % player)
    Player.objects.filter(pk=player.pk).update(is_active=not is_suspended)
    broadcast(sockets_of(player.pk), {"type": "player.changed"})
