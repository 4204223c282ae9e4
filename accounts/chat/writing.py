"""Posting, removing and reporting. The caller has checked that the player may be in that place."""

import unicodedata
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.broadcast import tell_everyone, tell_player
from accounts.shared.rate_limits import spend
from accounts.shared.refusals import Refusal

from .models import LONGEST_TEXT, ChatSettings, Message, Mute, WallPhrase

WALL = "wall"
MOST_ON_A_WALL, MOST_AT_A_TABLE = 20, 100
# The same text within this time is a double tap, or a request sent again.
REPEAT = timedelta(minutes=1)
# It joins emoji. Other invisible characters can hide text, or reverse what follows.
JOINER = "\N{ZERO WIDTH JOINER}"


def post(author: Player, *, phrase: str = "", text: str = "", **place: object) -> Message:
    """`place` is an `evening`, or a `game_code` and a `recipient`."""
    text = _checked(phrase, text)
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).values("pk").get(pk=author.pk)
        _check_not_muted(author)
        own = author.messages.filter(**place)
        same = own.filter(phrase=phrase, text=text, is_removed=False)
        if not phrase:
            same = same.filter(created_at__gt=timezone.now() - REPEAT)
        if repeated := same.first():
            return repeated
        most = MOST_ON_A_WALL if "evening" in place else MOST_AT_A_TABLE
        if own.count() >= most:
            reason = _("Vous avez déjà écrit %d messages ici : c’est le plus possible.")
            raise Refusal("too_many_messages", reason % most)
        spend("messages", author.pk)
        message = author.messages.create(phrase=phrase, text=text, **place)
        announce(message)
    return message


def withdraw(author: Player, message_id: int) -> None:
    message = author.messages.filter(pk=message_id).first()
    if message is None:
        raise _no_such_message()
    author.messages.filter(pk=message.pk).update(is_removed=True)
    announce(message)


@transaction.atomic
def report(player: Player, message_id: int) -> None:
    """Show a text to staff, and no longer to this player."""
    texts = Message.objects.filter(phrase="").exclude(author=player)
    message = texts.select_for_update(no_key=True).filter(pk=message_id).first()
    if message is None or message.recipient_id not in (None, player.pk):
        raise _no_such_message()
    if not message.reported_by.contains(player):
        spend("reports", player.pk)
        message.reported_by.add(player)
        texts.filter(pk=message.pk).update(awaits_review=True)
        tell_player(player.pk)


def announce(message: Message) -> None:
    if message.recipient_id:
        tell_player(message.author_id)
        tell_player(message.recipient_id)
    else:
        tell_everyone(f"{WALL}:{message.evening}")


def _checked(phrase: str, text: str) -> str:
    if phrase:
        if text or phrase not in WallPhrase.values:
            raise Refusal("invalid", _("Choisissez l’une des phrases proposées."))
        return ""
    if not ChatSettings.get_solo().allows_text:
        raise Refusal("text_not_allowed", _("Sur ce site, on se parle en phrases toutes faites."))
    spaced = " ".join(unicodedata.normalize("NFC", text[: 10 * LONGEST_TEXT]).split())
    hidden = ("Cc", "Cf", "Cs")
    tidy = "".join(it for it in spaced if it == JOINER or unicodedata.category(it) not in hidden)
    if len(tidy) > LONGEST_TEXT or len(text) > 10 * LONGEST_TEXT:
        raise Refusal("invalid", _("Un message compte %d caractères au plus.") % LONGEST_TEXT)
    if not (tidy := tidy.strip(f" {JOINER}")):
        raise Refusal("invalid", _("Votre message est vide."))
    return tidy


def _check_not_muted(player: Player) -> None:
    if mute := Mute.objects.filter(player=player, until__gt=timezone.now()).first():
        until = date_format(timezone.localtime(mute.until), "SHORT_DATETIME_FORMAT")
        raise Refusal("muted", _("L’équipe a suspendu vos messages jusqu’au %s.") % until)


def _no_such_message() -> Refusal:
    return Refusal("not_found", _("Ce message n’existe plus."))
