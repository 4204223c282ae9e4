from django.db import models
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from accounts.models import Player

from .terms import QuestPrizes


class Quest(QuestPrizes):
    """One month's race. It copies its prizes when the month's first round opens."""

    month = models.DateField(_("mois"), unique=True)
    closes_at = models.DateTimeField(_("échéance"))
    closed_at = models.DateTimeField(_("clôture"), null=True, blank=True)

    class Meta:
        verbose_name = _("quête")
        verbose_name_plural = _("quêtes")

    def __str__(self) -> str:
        return date_format(self.month, "YEAR_MONTH_FORMAT")

    @property
    def ledger_note(self) -> str:
        return f"{self.month:%m/%Y}"


class Trophy(models.Model):
    quest = models.ForeignKey(
        Quest, models.PROTECT, related_name="trophies", verbose_name=_("quête")
    )
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="trophies", verbose_name=_("joueur")
    )
    rank = models.PositiveSmallIntegerField(_("rang"))
    prize = models.PositiveIntegerField(_("prix"))
    is_told = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("trophée")
        verbose_name_plural = _("trophées")
        ordering = ("-quest__month", "rank")
        constraints = (models.UniqueConstraint("quest", "player", name="one_trophy_a_quest"),)

    def __str__(self) -> str:
        return f"{self.quest}: {self.rank}. {self.player}"
