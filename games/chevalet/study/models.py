from django.db import models

from accounts.models import Player

from .decks import Deck


class Card(models.Model):
    """A rack that a player has met. It names no word list, so it outlives their versions."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="study_cards", db_index=False)
    deck = models.CharField(max_length=10, choices=Deck)
    # Its letters, sorted.
    rack = models.CharField(max_length=15)

    # The latest try: its number from 1, and how it is going or how it went.
    number = models.PositiveIntegerField(default=0)
    is_graded = models.BooleanField(default=True)
    found = models.JSONField(default=list)
    has_slipped = models.BooleanField(default=False)

    due_at = models.DateTimeField()
    graded_at = models.DateTimeField(null=True, blank=True)
    # What the scheduler knows of the player's memory, under its own names.
    state = models.PositiveSmallIntegerField(default=1)
    step = models.PositiveSmallIntegerField(null=True, blank=True)
    stability = models.FloatField(null=True, blank=True)
    difficulty = models.FloatField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        constraints = (models.UniqueConstraint("player", "deck", "rack", name="one_card_a_rack"),)

    def __str__(self) -> str:
        return self.rack

    @property
    def comes_back_soon(self) -> bool:
        """The scheduler's steps are minutes, and all its other waits are days."""
        return self.step is not None

    def begin_try(self) -> None:
        self.number, self.is_graded, self.found, self.has_slipped = (
            self.number + 1,
            False,
            [],
            False,
        )
