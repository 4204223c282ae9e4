from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player

from .quests import Quest
from .rounds import Round


class Sanction(models.Model):
    """A player's disqualification from a round or, with no player, the voiding of the round."""

    round = models.ForeignKey(
        Round, models.PROTECT, related_name="sanctions", verbose_name=_("manche")
    )
    player = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("joueur disqualifié"),
    )
    reason = models.CharField(_("motif"), max_length=200)
    decided_by = models.ForeignKey(
        Player, models.PROTECT, related_name="+", verbose_name=_("décision de")
    )
    created_at = models.DateTimeField(_("date"), default=timezone.now)

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")
        constraints = (models.UniqueConstraint("round", "player", name="one_sanction_a_player"),)

    def __str__(self) -> str:
        if self.player is None:
            return gettext("Annulation de la manche %s") % self.round
        values = {"player": self.player, "round": self.round}
        return gettext("Disqualification : %(player)s (%(round)s)") % values


class PrizeChange(models.Model):
    """What a sanction changed in one player's prize for its round, or for that round's quest."""

    # Empty when a quest that was closed too soon is reopened, or closed again.
    sanction = models.ForeignKey(
        Sanction, models.PROTECT, null=True, blank=True, related_name="changes"
    )
    quest = models.ForeignKey(Quest, models.PROTECT, null=True, blank=True, verbose_name=_("quête"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("joueur"))
    change = models.IntegerField(_("écart de prix"))
    # Less than the change where a balance was too low to take it all back.
    moved = models.IntegerField(_("jetons versés ou repris"))

    class Meta:
        verbose_name = _("prix corrigé")
        verbose_name_plural = _("prix corrigés")

    def __str__(self) -> str:
        return f"{self.player}: {self.change:+}"

    @property
    def subject(self) -> str:
        return f"{self.pk}:{self.player_id}"
