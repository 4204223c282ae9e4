from datetime import datetime

from django.db import models
from django.db.models import Q

from accounts.models import Player
from games.models import BotLevel, Game

from .scale import GAMES_TO_SETTLE, NEWCOMER, Skill


class Score(models.Model):
    """A count of games by outcome. The fields are named after `Outcome`'s values."""

    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    def count(self, outcome: str) -> None:
        self.played += 1
        setattr(self, outcome, getattr(self, outcome) + 1)


class Rating(Score):
    """Where a player's rated games have led. It exists from their first."""

    player = models.OneToOneField(Player, models.PROTECT, primary_key=True)
    mu = models.FloatField(default=NEWCOMER.mu)
    sigma = models.FloatField(default=NEWCOMER.sigma)
    # The highest value since it stopped being provisional.
    peak = models.IntegerField(null=True, blank=True)
    last_played_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = (models.Index(fields=["-mu", "player"], name="rating_order"),)

    def __str__(self) -> str:
        return f"{self.player}: {self.value}"

    @property
    def value(self) -> int:
        return round(self.mu)

    @property
    def games_to_settle(self) -> int:
        return max(0, GAMES_TO_SETTLE - self.played)

    @property
    def is_provisional(self) -> bool:
        return self.games_to_settle > 0

    def skill_at(self, moment: datetime) -> Skill:
        return Skill(self.mu, self.sigma).after_absence(moment - (self.last_played_at or moment))


class RatingChange(models.Model):
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="rating_changes", db_index=False
    )
    game = models.ForeignKey(Game, models.PROTECT, related_name="rating_changes", db_index=False)
    # 1 for the player's first rated game.
    number = models.PositiveIntegerField()
    before = models.IntegerField()
    after = models.IntegerField()
    at = models.DateTimeField()

    class Meta:
        constraints = (
            models.UniqueConstraint("game", "player", name="one_change_a_game"),
            models.UniqueConstraint("player", "number", name="one_change_a_number"),
        )

    def __str__(self) -> str:
        return f"{self.before} → {self.after}"

    @property
    def gain(self) -> int:
        return self.after - self.before

    @property
    def is_provisional(self) -> bool:
        return self.number < GAMES_TO_SETTLE


class Rivalry(Score):
    """A player's results against one person, or one level of bot."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="rivalries", db_index=False)
    opponent = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    bot_level = models.PositiveSmallIntegerField(choices=BotLevel, null=True, blank=True)

    class Meta:
        indexes = (models.Index(fields=["player", "-played", "id"], name="rivalry_usual"),)
        constraints = (
            models.UniqueConstraint("player", "opponent", name="one_rivalry_a_pair"),
            models.UniqueConstraint("player", "bot_level", name="one_rivalry_a_bot"),
            models.CheckConstraint(
                condition=Q(opponent__isnull=True) ^ Q(bot_level__isnull=True),
                name="rival_is_player_or_bot",
            ),
        )

    def __str__(self) -> str:
        return str(self.opponent or self.get_bot_level_display())


class BestWord(models.Model):
    """One of a player's few best plays in a game."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="best_words", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    # A joker is in lower case.
    word = models.CharField(max_length=15)
    score = models.PositiveIntegerField()
    # At a private table, the only other player who may see it.
    confidant = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )

    class Meta:
        indexes = (
            models.Index(fields=["player", "-score", "id"], name="word_own"),
            models.Index(
                fields=["player", "-score", "id"], condition=Q(confidant=None), name="word_public"
            ),
            models.Index(
                fields=["confidant", "player", "-score", "id"],
                condition=Q(confidant__isnull=False),
                name="word_shared",
            ),
        )

    def __str__(self) -> str:
        return f"{self.word} ({self.score})"
