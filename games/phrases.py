"""The set phrases that players say to each other at a table."""

from django.utils.translation import gettext as _

from accounts.blocks import check_not_blocked
from accounts.models import Player
from accounts.shared.rate_limits import spend
from accounts.shared.refusals import Refusal

from .access import seat_or_refuse
from .events import announce
from .models import Game, Phrase
from .protocol import unreadable
from .referees import reloaded


def say(player: Player, game: Game, phrase: str) -> None:
    game = reloaded(game)
    seat = seat_or_refuse(game, player)
    if phrase not in Phrase.values:
        raise unreadable()
    listener_of(player, game)
    spend("phrases", player.pk)
    seat.phrase, seat.phrase_after = phrase, game.move_count
    seat.save(update_fields=["phrase", "phrase_after"])
    announce(game)


def listener_of(player: Player, game: Game) -> Player:
    """Return the person across the table, or refuse if there is none to speak to."""
    opponent = game.opponent_of(seat_or_refuse(game, player))
    if opponent is None or opponent.player is None:
        raise Refusal("nobody_listens", _("Il n’y a personne en face pour vous lire."))
    check_not_blocked(player, opponent.player)
    return opponent.player
