"""Who may go over a game. Both racks show, so it must be over and its board no secret."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.refusals import Refusal
from games.access import viewpoint
from games.models import Game, Seat, Status

# Each is a reason to let a player go over a game that they could not have watched.
review_rules: list[Callable[[Player, Game], bool]] = []


def check_may_review(player: Player, game: Game) -> Seat | None:
    """Return the player's seat, or None if they had none. Refuse if they may not see the racks."""
    try:
        seat = viewpoint(game, player)
    except Refusal:
        if not any(rule(player, game) for rule in review_rules):
            raise
        seat = None
    if game.status == Status.CALLED_OFF:
        raise Refusal("called_off", _("Cette partie a été annulée : il n’y a rien à analyser."))
    if game.status != Status.FINISHED:
        raise Refusal("not_finished", _("L’analyse attend la fin de la partie."))
    if game.is_sealed:
        raise Refusal("sealed", _("L’analyse attend la clôture de cette manche du championnat."))
    return seat
