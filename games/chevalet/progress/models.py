from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import Player
from games.chevalet.duplicate.models import Room
from games.chevalet.engine import Board
from games.chevalet.engine.commands import parse_command
from games.chevalet.engine.review import Choice
from games.chevalet.lexicons.models import WordList
from games.models import Game


class Performance(models.Model):
    """How a player did in one game, of two players or of duplicate."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="performances", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    room = models.ForeignKey(Room, models.CASCADE, null=True, blank=True, related_name="+")
    played_at = models.DateTimeField()
    # What the player's turns earned, and the sum of their tops.
    points = models.PositiveIntegerField(default=0)
    possible = models.PositiveIntegerField(default=0)
    full_racks = models.PositiveSmallIntegerField(default=0)
    # Empty for a game that was cut short, which would spoil the averages.
    score = models.IntegerField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint("player", "game", name="one_performance_a_game"),
            models.UniqueConstraint("player", "room", name="one_performance_a_room"),
            models.CheckConstraint(
                condition=Q(game__isnull=True) ^ Q(room__isnull=True),
                name="performance_in_game_or_room",
            ),
        )

    def __str__(self) -> str:
        return f"Performance {self.pk}"


class Miss(models.Model):
    """A turn on which the player missed many points. It holds its position, as a puzzle."""

    performance = models.ForeignKey(Performance, models.CASCADE, related_name="misses")
    number = models.PositiveSmallIntegerField()
    word_list = models.ForeignKey(WordList, models.PROTECT, related_name="+", db_index=False)
    rows = models.JSONField()
    rack = models.CharField(max_length=7)
    # Empty if no word was laid.
    played_word = models.CharField(max_length=15, blank=True)
    played_score = models.PositiveSmallIntegerField()
    best_command = models.CharField(max_length=60)
    missed = models.PositiveSmallIntegerField()
    solved_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        ordering = ("-missed", "-pk")

    def __str__(self) -> str:
        return f"Miss {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("progress:puzzle", args=[self.pk])

    @property
    def board(self) -> Board:
        return Board(tuple(self.rows))

    @property
    def best_score(self) -> int:
        return self.played_score + self.missed

    @property
    def best(self) -> Choice:
        return Choice.of(parse_command(self.best_command), self.board, self.rack)
