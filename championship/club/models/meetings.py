from datetime import date, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.models.access import new_invitation_code
from games.chevalet.duplicate.models import Room, Variant
from games.chevalet.models import ChevaletGame
from games.models import Outcome
from games.templatetags.figures import dated


class MeetingQuerySet(models.QuerySet["Meeting"]):
    def coming(self) -> "MeetingQuerySet":
        """Today's and the later ones, until they are closed."""
        today = timezone.localdate()
        return self.filter(closed_at=None, starts_at__date__gte=today).order_by("starts_at", "pk")


class Meeting(models.Model):
    class Kind(models.TextChoices):
        DUPLICATE = "duplicate", _("duplicate")
        ROUNDS = "rounds", _("parties à deux")

    kind = models.CharField(_("formule"), max_length=10, choices=Kind)
    starts_at = models.DateTimeField(_("début"), default=timezone.now, db_index=True)
    place = models.CharField(_("lieu"), max_length=100, blank=True)
    host = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("animée par"))
    # In the QR code that the hall shows: whoever has it is there.
    code = models.CharField(max_length=16, default=new_invitation_code, editable=False)
    rounds_planned = models.PositiveSmallIntegerField(_("rondes prévues"), default=3)
    turn_time = models.DurationField(_("temps par tour"), default=timedelta(minutes=3))
    # For paired rounds, as in `Game`. A `game_clock` takes the place of `turn_time`.
    game_clock = models.CharField(_("temps pour la partie"), max_length=5, blank=True)
    is_strict = models.BooleanField(_("tables strictes"), default=False)
    # For duplicate, as in `Draw` and `Room`.
    variant = models.CharField(max_length=10, choices=Variant, default=Variant.NORMAL)
    runs_by_itself = models.BooleanField(default=False)
    closed_at = models.DateTimeField(_("clôture"), null=True, blank=True)

    objects = MeetingQuerySet.as_manager()

    class Meta:
        verbose_name = _("séance")
        verbose_name_plural = _("séances")

    def __str__(self) -> str:
        return gettext("Séance du %(day)s") % {"day": dated(self.day, "l j F Y")}

    def get_absolute_url(self) -> str:
        return reverse("club:meeting", args=[self.pk])

    @property
    def day(self) -> date:
        return timezone.localdate(self.starts_at)

    @property
    def is_duplicate(self) -> bool:
        return self.kind == self.Kind.DUPLICATE

    def locked(self) -> "Meeting":
        """Return the meeting as it is now. It is locked before its rooms, games and tables."""
        return Meeting.objects.select_for_update(no_key=True).get(pk=self.pk)


class Attendee(models.Model):
    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="attendees")
    player = models.ForeignKey(Player, models.PROTECT, related_name="attendances")
    is_here = models.BooleanField(default=True)
    # They have no screen: they hand in slips, or play on a real board.
    is_on_paper = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = (models.UniqueConstraint("meeting", "player", name="one_attendance"),)

    def __str__(self) -> str:
        return str(self.player)


class MeetingGame(models.Model):
    """A game of duplicate that counts for a meeting."""

    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="games")
    room = models.OneToOneField(Room, models.PROTECT, related_name="meeting_game")

    class Meta:
        default_permissions = ()
        ordering = ("pk",)

    def __str__(self) -> str:
        return str(self.room)


class PairedRound(models.Model):
    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    # Until then its tables are a proposal, which the host may change.
    started_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        ordering = ("number",)
        constraints = (models.UniqueConstraint("meeting", "number", name="one_round_a_number"),)

    def __str__(self) -> str:
        return gettext("Ronde %(number)d") % {"number": self.number}


class Table(models.Model):
    """Two players, of whom `first` starts; or with no `second`, a bye."""

    round = models.ForeignKey(PairedRound, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Player, models.PROTECT, related_name="+")
    second = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    # None on a real board.
    game = models.OneToOneField(
        ChevaletGame, models.PROTECT, null=True, blank=True, related_name="meeting_table"
    )
    first_score = models.SmallIntegerField(null=True, blank=True)
    second_score = models.SmallIntegerField(null=True, blank=True)
    # For `first`. Someone who resigns loses, whatever the scores.
    outcome = models.CharField(max_length=5, choices=Outcome, blank=True)
    # The host has typed the result, which then stands whatever becomes of the game.
    is_entered = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        ordering = ("number",)

    def __str__(self) -> str:
        return gettext("Table %(number)d") % {"number": self.number}

    @property
    def awaits_result(self) -> bool:
        return self.second_id is not None and not self.outcome
