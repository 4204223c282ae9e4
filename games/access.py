"""Who may play a game, and who may watch it."""

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Refusal

from .models import Game, Seat


def seat_or_refuse(game: Game, player: Player) -> Seat:
    if seat := game.seat_of(player):
        return seat
    raise Refusal("not_your_game", _("Cette partie n’est pas la vôtre."))


def viewpoint(game: Game, player: Player) -> Seat | None:
    """Return the player's seat, or None if they may only watch. Refuse if they may not."""
    if game.started_at is None or game.is_private:
        return seat_or_refuse(game, player)
    if seat := game.seat_of(player):
        return seat
    is_blocked = game.seats.filter(player__blocked=player).exists()
    return seat_or_refuse(game, player) if is_blocked else None
