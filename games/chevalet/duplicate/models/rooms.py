from django.db import connection, models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.shared.prepared import Blank, Select
from games.chevalet.engine.duplicate import Turn
from games.models import Source

from .draws import Draw


def new_room_code() -> str:
    """People copy it from the hall's screen, so it has no capital and no look-alike."""
    return get_random_string(10, "abcdefghjkmnpqrstuvwxyz23456789")


class Mode(models.TextChoices):
    ROOM = "room", _("en salle")
    ALONE = "alone", _("en solitaire")
    TOPPING = "topping", _("topping")


class Phase(models.TextChoices):
    WAITING = "waiting", _("attend des joueurs")
    PLAYING = "playing", _("en cours")
    # The turn has ended, and its top is on the board.
    SHOWING = "showing", _("entre deux tours")
    FINISHED = "finished", _("terminée")


UNFINISHED = Q(ended_at=None)


class Room(models.Model):
    """One playing of a draw. A game alone is a room whose host is its only player."""

    code = models.CharField(max_length=10, unique=True, default=new_room_code)
    draw = models.ForeignKey(Draw, models.PROTECT, related_name="rooms")
    host = models.ForeignKey(
        Player, models.PROTECT, related_name="hosted_rooms", verbose_name=_("animée par")
    )
    mode = models.CharField(_("formule"), max_length=10, choices=Mode, default=Mode.ROOM)
    source = models.CharField(_("origine"), max_length=10, choices=Source, default=Source.FREE)
    is_private = models.BooleanField(_("sur invitation"), default=True)
    is_strict = models.BooleanField(_("stricte"), default=False)
    turn_time = models.DurationField(_("temps par tour"), null=True, blank=True)
    runs_by_itself = models.BooleanField(default=False)
    # Set if this is its player's one go at a game of the day, which is ranked if it ends in time.
    evening = models.DateField(_("partie du jour"), null=True, blank=True)
    is_ranked = models.BooleanField(default=False)

    phase = models.CharField(_("état"), max_length=10, choices=Phase, default=Phase.WAITING)
    # The turn being played or shown, from 1.
    number = models.PositiveSmallIntegerField(_("tour"), default=0)
    # A running clock has a deadline, and a paused one the time left.
    deadline = models.DateTimeField(null=True, blank=True)
    time_left = models.DurationField(null=True, blank=True)
    time_allowed = models.DurationField(null=True, blank=True)
    # Of the turns that have ended.
    tops_total = models.PositiveIntegerField(default=0)
    # Counts the changes that everyone sees, so that a lost broadcast is noticed.
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(_("création"), default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(_("fin"), null=True, blank=True)

    class Meta:
        verbose_name = _("partie de duplicate")
        verbose_name_plural = _("parties de duplicate")
        default_permissions = ("view",)
        constraints = (models.UniqueConstraint("evening", "host", name="one_game_of_the_day"),)
        indexes = (
            models.Index("deadline", condition=Q(deadline__isnull=False), name="room_deadline"),
            models.Index("host", condition=UNFINISHED, name="room_unfinished"),
            models.Index("is_private", "id", name="room_public"),
        )

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("duplicate:room", args=[self.code])

    @property
    def is_solo(self) -> bool:
        return self.mode != Mode.ROOM

    @property
    def is_over(self) -> bool:
        return self.phase == Phase.FINISHED

    @property
    def is_paused(self) -> bool:
        return self.time_left is not None

    @property
    def turns_ended(self) -> int:
        """The turns whose tops and answers are no longer secret."""
        return self.number - (self.phase == Phase.PLAYING)

    def turn(self, number: int) -> Turn:
        assert 1 <= number <= self.number
        return self.draw.game.turns[number - 1]

    def locked(self) -> "Room":
        """Return the room as it is now, and lock it. Every change to its rows takes this lock."""
        assert connection.in_atomic_block
        for room in _locked(id=self.pk):
            return room
        raise Room.DoesNotExist


@Select
def _locked() -> models.QuerySet[Room]:
    rooms = Room.objects.select_for_update(no_key=True, of=["self"]).select_related("draw")
    return rooms.filter(pk=Blank("id", models.BigIntegerField()))
