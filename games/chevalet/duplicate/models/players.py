from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import LONGEST, validate_name
from games.chevalet.engine import Play
from games.chevalet.engine.commands import Lay
from games.chevalet.engine.duplicate import Turn

from .rooms import Room


class Participant(models.Model):
    """A line of a room's ranking: a player, or a guest on paper, who has only a name."""

    room = models.ForeignKey(
        Room, models.CASCADE, related_name="participants", verbose_name=_("partie de duplicate")
    )
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="participations"
    )
    name = models.CharField(_("nom"), max_length=LONGEST, validators=[validate_name])
    is_on_paper = models.BooleanField(default=False)
    first_turn = models.PositiveSmallIntegerField(default=1)
    has_left = models.BooleanField(default=False)
    # The last turn on which they said that they were done.
    done_turn = models.PositiveSmallIntegerField(default=0)
    # In topping: those taken on this turn.
    clues = models.PositiveSmallIntegerField(default=0)

    # Over the turns that have ended. `scoring` works them out from the answers.
    total = models.PositiveIntegerField(default=0)
    tops_found = models.PositiveSmallIntegerField(default=0)
    solos = models.PositiveSmallIntegerField(default=0)
    time_used = models.DurationField(default=timedelta)

    class Meta:
        verbose_name = _("joueur sur papier")
        verbose_name_plural = _("joueurs sur papier")
        default_permissions = ("view", "change")
        constraints = (models.UniqueConstraint("room", "player", name="one_place_in_a_room"),)
        indexes = (models.Index("id", condition=Q(player=None), name="participant_guests"),)

    def __str__(self) -> str:
        return str(self.player or self.name)


class Answer(models.Model):
    """The play that a participant holds for a turn. Nobody else sees it until the turn ends."""

    participant = models.ForeignKey(
        Participant, models.CASCADE, related_name="answers", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    # These three are empty for a slip that gives only a score.
    command = models.CharField(max_length=60, blank=True)
    word = models.CharField(max_length=15, blank=True)
    coordinates = models.CharField(max_length=3, blank=True)
    score = models.PositiveSmallIntegerField()
    # The score, or 0 for an unknown word in a strict game.
    points = models.PositiveSmallIntegerField()
    is_top = models.BooleanField()
    is_solo = models.BooleanField(default=False)
    is_slip = models.BooleanField(default=False)
    # In topping. The time includes what the clues cost.
    clues = models.PositiveSmallIntegerField(default=0)
    time_used = models.DurationField(null=True, blank=True)
    given_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = (models.UniqueConstraint("participant", "number", name="one_answer_a_turn"),)

    def __str__(self) -> str:
        return f"Answer {self.pk}"

    def fill(self, turn: Turn, play: Play | None, *, points: int) -> None:
        self.command = str(Lay.of(turn.board.new_tiles(play))) if play else ""
        self.word, self.coordinates = (play.word, play.coordinates) if play else ("", "")
        self.score, self.points = play.score if play else points, points
        # On a sheet from elsewhere, our list may allow more than its top.
        self.is_top = points >= turn.top.score

    @property
    def written(self) -> str:
        return f"{self.coordinates} {self.word} {self.points}".strip()


class Correction(models.Model):
    """A slip that was changed after it had been entered. The results list them all."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="corrections")
    number = models.PositiveSmallIntegerField()
    before = models.CharField(max_length=30)
    after = models.CharField(max_length=30, blank=True)
    made_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Correction {self.pk}"
