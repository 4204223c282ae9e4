"""The site always keeps a superuser who can open the admin."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.utils.translation import gettext as _

from .models import Player
from .shared.refusals import Refusal


def is_last_owner(player: Player) -> bool:
    owners = Player.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    others = owners.exclude(pk=player.pk).exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    return player.is_superuser and not others.exists()


def check_not_last_owner(player: Player, message: str = "") -> None:
    """Call this in the transaction that takes the admin from a player."""
    if not player.is_superuser:
        return
    # Locked, or two owners could each leave the site to the other.
    list(Player.objects.filter(is_superuser=True).order_by("pk").select_for_update(no_key=True))
    if is_last_owner(player):
        usual = _(
            "Plus personne ne pourrait administrer le site : nommez d’abord un autre propriétaire."
        )
        raise Refusal("last_owner", message or usual)
