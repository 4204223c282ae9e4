from datetime import datetime
from functools import lru_cache

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.shared.closing_time import closing_on
from games.chance import fingerprint
from games.chevalet.engine.duplicate import Game, lay_sheet
from games.chevalet.lexicons.models import WordList

_game_on = lru_cache(maxsize=256)(lay_sheet)


class Variant(models.TextChoices):
    NORMAL = "normal", _("partie normale")
    JOKER = "joker", _("partie joker")


class Draw(models.Model):
    """A whole game's racks and tops. They depend on no player, so they are drawn ahead."""

    word_list = models.ForeignKey(WordList, models.PROTECT, related_name="+")
    variant = models.CharField(max_length=10, choices=Variant, default=Variant.NORMAL)
    # Empty for a game that was read from a sheet.
    seed = models.CharField(max_length=64, blank=True)
    # As `write_sheet` writes it. Secret: a page gets only the turns that have ended.
    sheet = models.TextField(blank=True)
    # Set until the worker has drawn it: when its task should be taken for lost.
    due_at = models.DateTimeField(null=True, blank=True)
    # For a game of the day: the date on which it closes, and whether its day has begun.
    evening = models.DateField(null=True, blank=True, unique=True)
    is_announced = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        indexes = (models.Index("due_at", condition=Q(due_at__isnull=False), name="draw_due"),)

    def __str__(self) -> str:
        return f"Draw {self.pk}"

    @property
    def game(self) -> Game:
        return _game_on(self.sheet, self.variant)

    @property
    def is_ready(self) -> bool:
        return self.due_at is None

    @property
    def closes_at(self) -> datetime:
        assert self.evening
        return closing_on(self.evening)

    @property
    def is_closed(self) -> bool:
        return self.closes_at <= timezone.now()

    @property
    def seed_hash(self) -> str:
        return fingerprint(self.seed)

    @property
    def public_seed(self) -> str | None:
        return self.seed if self.is_closed else None
