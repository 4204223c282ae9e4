"""What staff may do to an account."""

from django.db import transaction
from django.utils.translation import gettext as _

from . import ledger
from .login.reset_links import reset_path
from .login.sessions import end_sessions
from .models import Entry, Player, Wallet
from .owners import check_not_last_owner
from .shared.broadcast import recheck_sockets
from .shared.refusals import Refusal


@transaction.atomic
def adjust_balance(
    player: Player, amount: int, *, reason: str, request_id: str, by: Player
) -> bool:
    """Give or take tokens, once for each request. Return whether any moved."""
    _check_not_deleted(player)
    if player == by and not by.is_superuser:
        raise Refusal("yourself", _("Vous ne pouvez pas ajuster votre propre solde."))
    if not Wallet.objects.filter(player=player).exists():
        ledger.top_up(player)
    try:
        subject = f"{request_id}:{player.pk}"
        return ledger.post(player.pk, amount, Entry.Reason.ADJUSTMENT, subject, reason)
    except Refusal as refusal:
        values = {"player": player, "balance": ledger.locked_wallet(player.pk).balance}
        message = _("%(player)s a un solde de %(balance)d, qui ne peut pas devenir négatif.")
        raise Refusal(refusal.code, message % values) from refusal


@transaction.atomic
def set_suspended(player: Player, is_suspended: bool, *, by: Player) -> bool:
    """Return whether that changed anything."""
    if player == by:
        raise Refusal("yourself", _("Vous ne pouvez pas suspendre votre propre compte."))
    if is_suspended and by.is_superuser:
        check_not_last_owner(player)
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    check_within_reach(player, by)
    if player.is_active != is_suspended:
        return False
    Player.objects.filter(pk=player.pk).update(is_active=not is_suspended)
    recheck_sockets(player.pk)
    if is_suspended:
        # Or lifting it would sign them back in. Once no lock is held, as this reads every session.
        transaction.on_commit(lambda: end_sessions(player))
    return True


def reset_path_for(player: Player, *, by: Player) -> str:
    """Return where the player can choose a new password, once."""
    check_within_reach(player, by)
    if not player.is_active:
        message = _("Le compte « %(player)s » est suspendu : rétablissez-le d’abord.")
        raise Refusal("suspended", message % {"player": player})
    return reset_path(player)


def check_within_reach(player: Player, by: Player) -> None:
    _check_not_deleted(player)
    if (player.is_staff or player.is_superuser) and not by.is_superuser:
        raise Refusal("staff", _("%s fait partie de l’équipe : demandez au propriétaire.") % player)


def _check_not_deleted(player: Player) -> None:
    if player.deleted_at:
        raise Refusal(
            "deleted", _("Ce compte a été supprimé par son joueur, sans retour possible.")
        )
