from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player

from .rounds import Round


class Bravo(models.Model):
    round = models.ForeignKey(Round, models.PROTECT, related_name="bravos", db_index=False)
    sender = models.ForeignKey(Player, models.PROTECT, related_name="bravos_sent")
    recipient = models.ForeignKey(Player, models.PROTECT, related_name="bravos_received")
    sent_at = models.DateTimeField(default=timezone.now)
    is_told = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint("round", "recipient", "sender", name="one_bravo_a_round"),
        )
        indexes = (models.Index("recipient", condition=Q(is_told=False), name="bravo_untold"),)

    def __str__(self) -> str:
        return f"{self.sender} → {self.recipient}"
