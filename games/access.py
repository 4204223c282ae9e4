"""Who may play a game, and who may watch it as a spectator."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.refusals import Refusal

from .models import Game, Seat


def seat_or_refuse(game: Game, player: Player) -> Seat:
    if seat := game.seat_of(player):
        return seat
    raise Refusal("not_your_game", _("Cette partie n’est pas la vôtre."))


def viewpoint(game: Game, player: Player) -> Seat | None:
    """Return the player's seat, or None if they may only watch. Refuse if they may not."""
    if game.seat_of(player) is None and watchable([game.pk], player):
        return None
    return seat_or_refuse(game, player)


def watchable(game_ids: Iterable[int], viewer: Player) -> set[int]:
    """Return those of these games that the viewer may open.

    That is their own, and any public one that has started and none of whose players blocks them.
    For speed, the lobby and `history` have filters of their own, which decide only what is listed.
    """
    seats = Seat.objects.filter(game=OuterRef("pk"))
    is_blocked = Exists(seats.filter(player__blocked=viewer))
    is_open = Q(is_private=False, started_at__isnull=False) & ~is_blocked
    games = Game.objects.filter(is_open | Exists(seats.filter(player=viewer)), pk__in=game_ids)
    return set(games.values_list("pk", flat=True))
