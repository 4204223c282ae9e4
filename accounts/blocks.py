"""A block keeps two players apart, whichever of them made it."""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from .models import Player
from .shared.refusals import Refusal


def another_player(player: Player, name: str) -> Player:
    other = Player.objects.named(name).filter(is_active=True).first()
    if other is None:
        raise Refusal("no_such_player", _("Aucun joueur ne s’appelle « %s ».") % name)
    if other == player:
        raise Refusal("yourself", _("C’est votre propre pseudo."))
    return other


def check_not_blocked(player: Player, other: Player) -> None:
    if other.deleted_at:
        raise Refusal("unavailable", _("Ce joueur a supprimé son compte."))
    if player.blocked.contains(other):
        message = _("Vous avez bloqué %s. Vos préférences permettent de revenir sur ce choix.")
        raise Refusal("blocked", message % other)
    if other.blocked.contains(player):
        raise Refusal("unavailable", _("%s n’est pas disponible.") % other)


@transaction.atomic
def block(player: Player, other: Player) -> None:
    if other == player:
        raise Refusal("yourself", _("C’est votre propre pseudo."))
    lock_pair(player, other)
    player.blocked.add(other)
    player.followed.remove(other)
    other.followed.remove(player)


def unblock(player: Player, other: Player) -> None:
    player.blocked.remove(other)


def lock_pair(player: Player, other: Player) -> None:
    """Make a block and a follow between two players take turns."""
    pair = Player.objects.filter(pk__in=[player.pk, other.pk]).order_by("pk")
    list(pair.select_for_update(no_key=True).values("pk"))


def avoided_ids(player_ids: Collection[int]) -> dict[int, set[int]]:
    """Return, for those of these players who have any, the ids of `Player.avoided`."""
    blocks = Player.blocked.through.objects.filter(
        Q(from_player__in=player_ids) | Q(to_player__in=player_ids)
    )
    avoided = defaultdict(set)
    for one, other in blocks.values_list("from_player", "to_player"):
        avoided[one].add(other)
        avoided[other].add(one)
    return {each: avoided[each] for each in player_ids if each in avoided}
