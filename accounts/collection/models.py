from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player


class Purchase(models.Model):
    player = models.ForeignKey(Player, models.PROTECT, related_name="purchases", db_index=False)
    thing = models.CharField(max_length=30)
    price = models.PositiveIntegerField()
    bought_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = (models.UniqueConstraint("player", "thing", name="one_purchase_a_thing"),)

    def __str__(self) -> str:
        return f"{self.player}: {self.thing}"


class Progress(models.Model):
    """How far a player has got towards a badge."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="progress", db_index=False)
    badge = models.CharField(max_length=30)
    count = models.PositiveIntegerField()
    earned_at = models.DateTimeField(null=True, blank=True)
    is_untold = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = (models.UniqueConstraint("player", "badge", name="one_progress_a_badge"),)
        indexes = (models.Index("player", condition=Q(is_untold=True), name="badge_untold"),)

    def __str__(self) -> str:
        return f"{self.player}: {self.badge}"


class Recount(models.Model):
    """Asks the worker to count a player's feats again. Inserting one waits for no lock."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    family = models.CharField(max_length=20)
    # After a sanction: a badge that the remaining games do not earn is taken away.
    may_withdraw = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.player}: {self.family}"
