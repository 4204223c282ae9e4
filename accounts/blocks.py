"""A block keeps two players apart, whichever of them made it."""

from django.utils.translation import gettext as _

from .models import Player
from .refusals import Refusal


def another_player(player: Player, name: str) -> Player:
    other = Player.objects.named(name).filter(is_active=True).first()
    if other is None:
        raise Refusal("no_such_player", _("Aucun joueur ne s’appelle « %s ».") % name)
    if other == player:
        raise Refusal("yourself", _("C’est votre propre pseudo."))
    return other


def check_not_blocked(player: Player, other: Player) -> None:
    if player.blocked.contains(other):
        message = _("Vous avez bloqué %s. Vos préférences permettent de revenir sur ce choix.")
        raise Refusal("blocked", message % other)
    if other.blocked.contains(player):
        raise Refusal("unavailable", _("%s n’est pas disponible.") % other)
