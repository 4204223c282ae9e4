from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import mail
from accounts.email_addresses import confirmed_address
from accounts.models import Player

from .models import Game, Seat


def tell_player_to_move(game: Game) -> None:
    """Send the e-mail that a day-long game owes, if the player can and wants to get it."""
    if game.mail_due_at is None or game.to_move is None:
        return
    seat = game.table[game.to_move]
    player = seat.player
    if (
        settings.SENDS_MAIL
        and player
        and player.is_active
        and player.wants_turn_mail
        and (address := confirmed_address(player))
    ):
        with translation.override(player.language or settings.LANGUAGE_CODE):
            mail.send(player, address, *_letter(game, player, game.opponent_of(seat)))
    # Last, so that a failure is tried again for as long as the turn lasts.
    Game.objects.filter(pk=game.pk, move_count=game.move_count).update(mail_due_at=None)


def _letter(game: Game, player: Player, opponent: Seat | None) -> tuple[str, str]:
    context = {
        "player": player,
        "opponent": opponent,
        "game": game,
        "link": mail.link_to(game.get_absolute_url()),
        "unsubscribe_link": mail.unsubscribe_link(player),
    }
    subject = _("À vous de jouer contre %s") % opponent
    return subject, render_to_string("games/your_turn.txt", context)
