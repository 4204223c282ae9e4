from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import mail
from accounts.email_addresses import confirmed_address
from accounts.models import OutgoingEmail, Player

from .models import Game, Seat


def tell_player_to_move(game: Game) -> None:
    """Write the e-mail that a day-long game owes, if the player can and wants to get it."""
    if game.mail_due_at is None or game.to_move is None:
        return
    seat = game.table[game.to_move]
    owed = Game.objects.filter(pk=game.pk, move_count=game.move_count, mail_due_at__isnull=False)
    player = seat.player
    if not settings.SENDS_MAIL or not player or not (address := _address_of(player)):
        owed.update(mail_due_at=None)
        return
    with translation.override(player.language or settings.LANGUAGE_CODE):
        subject, body = _letter(game, player, game.opponent_of(seat))
    # Together, so that a turn gets one e-mail however often this runs or fails.
    with transaction.atomic():
        if owed.update(mail_due_at=None):
            mail.send(player, address, subject, body, f"{game.pk}:{game.move_count}")


def is_relevant(email: OutgoingEmail) -> bool:
    """Say whether the turn is still to be played, by someone who still wants to be told."""
    game_id, move_count = map(int, email.reference.split(":"))
    turn = Game.objects.filter(pk=game_id, move_count=move_count, to_move__isnull=False)
    return email.player is not None and _address_of(email.player) == email.address and turn.exists()


def _address_of(player: Player) -> str:
    return confirmed_address(player) if player.is_active and player.wants_turn_mail else ""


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
