"""Following a player puts them on one's home page. They are not told."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.blocks import check_not_blocked, lock_pair
from accounts.models import Player
from accounts.shared.refusals import Refusal

MOST_FOLLOWED = 200


@transaction.atomic
def follow(player: Player, other: Player) -> None:
    if other == player:
        raise Refusal("yourself", _("C’est votre propre pseudo."))
    if other.deleted_at or not other.is_active:
        raise Refusal("unavailable", _("%s n’est pas disponible.") % other)
    lock_pair(player, other)
    check_not_blocked(player, other)
    if followed_by(player).exclude(pk=other.pk).count() >= MOST_FOLLOWED:
        message = _("Vous suivez déjà %(most)d joueurs : retirez-en un pour en suivre un autre.")
        raise Refusal("too_many_followed", message % {"most": MOST_FOLLOWED})
    player.followed.add(other)


def unfollow(player: Player, other: Player) -> None:
    player.followed.remove(other)


def followed_by(player: Player) -> QuerySet[Player]:
    """Return those whom a player follows, the last seen first."""
    followed = player.followed.filter(is_active=True, deleted_at=None)
    return followed.exclude(pk__in=player.avoided()).order_by("-last_seen_at", "pk")
