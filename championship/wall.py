"""The wall of an evening, which both championships share."""

from contextlib import suppress
from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.chat import reading, writing
from accounts.chat.models import Message
from accounts.models import Player
from accounts.shared.closing_time import evening_of
from accounts.shared.refusals import Refusal

from .boards import BOARDS
from .excerpts import gate_passers
from .models import Round
from .ranking import ranking_hidden

# So that staff need watch only a few walls.
OPEN_FOR = timedelta(days=7)


def evening_with(text: str) -> date:
    """Return an evening, written as 2027-03-10, that has results."""
    with suppress(ValueError, OverflowError):
        evening = date.fromisoformat(text)
        if Round.objects.closed().filter(closes_at__date=evening).exists():
            return evening
    raise Refusal("not_found", _("Il n’y a pas de résultats à cette date."))


def is_open(evening: date) -> bool:
    return evening_of(timezone.now()) - evening <= OPEN_FOR


def may_read(player: Player) -> bool:
    """The wall talks about the rankings, so it has the quest's gate."""
    return bool(gate_passers([player.pk], BOARDS))


def messages_on(evening: date, reader: Player) -> QuerySet[Message]:
    if not may_read(reader):
        raise ranking_hidden()
    return reading.seen_by(reader, evening=evening)


def write(author: Player, evening: date, *, phrase: str = "", text: str = "") -> Message:
    if not may_read(author):
        raise ranking_hidden()
    if not is_open(evening):
        raise Refusal("wall_closed", _("Ce mur est fermé : écrivez sur celui du dernier soir."))
    return writing.post(author, phrase=phrase, text=text, evening=evening)
