"""The game of the day: one draw for everyone from one closing to the next, played alone, once."""

from contextlib import suppress
from datetime import date, timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.closing_time import evening_of
from accounts.shared.refusals import Refusal
from games import news
from games.chevalet.lexicons.models import WordList

from .draws import order_draw
from .events import ROOMS
from .models import Draw, Mode, Participant, Room, Variant
from .rooms import create_room, lock_player

TURN_TIME = timedelta(minutes=2)
# So that it is ready when its day begins.
DRAWN_AHEAD = timedelta(minutes=10)


def today() -> date:
    return evening_of(timezone.now())


def draw_of(evening: date) -> Draw:
    if not Draw.objects.filter(evening=evening).exists():
        with suppress(IntegrityError), transaction.atomic():
            order_draw(WordList.objects.default(), Variant.NORMAL, evening=evening)
    return Draw.objects.get(evening=evening)


def keep_days() -> None:
    now = timezone.now()
    if (coming := evening_of(now + DRAWN_AHEAD)) != evening_of(now):
        draw_of(coming)
    if not (draw := draw_of(evening_of(now))).is_announced:
        Draw.objects.filter(pk=draw.pk).update(is_announced=True)
        news.tell_everyone(ROOMS)


def opened_days() -> QuerySet[Draw]:
    return Draw.objects.filter(evening__lte=today()).order_by("-evening")


def day_with(text: str) -> Draw:
    """Return the game of the day that closes on this date, written as 2027-03-10."""
    with suppress(ValueError, Draw.DoesNotExist):
        return (
            opened_days()
            .select_related("word_list")
            .defer("word_list__packed")
            .get(evening=date.fromisoformat(text))
        )
    raise Refusal("no_such_game", _("Il n’y a pas de partie du jour à cette date."))


def ranked_on(*evenings: date) -> QuerySet[Participant]:
    return Participant.objects.filter(room__evening__in=evenings, room__is_ranked=True)


@transaction.atomic
def play_today(player: Player) -> Room:
    """Return the player's game of the day, which is made the first time."""
    draw = draw_of(today())
    lock_player(player)
    begun = Room.objects.filter(evening=draw.evening, host=player).first()
    return begun or create_room(
        player, draw, mode=Mode.ALONE, turn_time=TURN_TIME, evening=draw.evening
    )
