from datetime import date, datetime, timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import chance
from games.chevalet.lexicons.models import WordList
from games.models import Game, Kind
from games.templatetags.figures import dated

from .quests import Quest
from .terms import Terms

LATE_ENTRY = timedelta(minutes=45)
# The day on which the clocks go back has 25 hours, and a clock may have been a little fast.
LONGEST_ROUND = timedelta(hours=27)


class Draw(models.Model):
    """A secret seed whose board qualifies."""

    kind = models.CharField(_("jeu"), max_length=10, choices=Kind)
    seed = models.CharField(max_length=64)
    # FreeCell's proof that the deal can be won.
    solution = models.JSONField(default=list, blank=True)

    class Meta:
        abstract = True


class SpareDraw(Draw):
    """The next round's board, found ahead so that it opens on time."""

    class Meta:
        constraints = (models.UniqueConstraint("kind", name="one_spare_draw_a_game"),)

    def __str__(self) -> str:
        return self.get_kind_display()


class RoundQuerySet(models.QuerySet["Round"]):
    def open_at(self, now: datetime) -> "RoundQuerySet":
        """Leave out a round that a clock far ahead has opened: it waits for its own day."""
        has_begun = Q(opened_at__lte=now) | Q(closes_at__lte=now + LONGEST_ROUND)
        return self.filter(has_begun, closes_at__gt=now, closed_at=None).order_by("closes_at", "pk")

    def closed(self) -> "RoundQuerySet":
        return self.exclude(closed_at=None).order_by("-closes_at", "-pk")

    def practised_in(self, game: Game) -> "RoundQuerySet":
        return self.closed().filter(kind=game.kind, seed=game.seed)

    def overdue_at(self, now: datetime) -> "RoundQuerySet":
        return self.filter(closes_at__lte=now, closed_at=None).order_by("closes_at", "pk")


class Round(Draw, Terms):
    quest = models.ForeignKey(Quest, models.PROTECT, related_name="rounds", verbose_name=_("quête"))
    word_list = models.ForeignKey(
        WordList, models.PROTECT, null=True, blank=True, verbose_name=_("lexique")
    )
    bot_version = models.PositiveSmallIntegerField(_("version du robot"), null=True, blank=True)
    opened_at = models.DateTimeField(_("ouverture"))
    closes_at = models.DateTimeField(_("échéance"), db_index=True)
    closed_at = models.DateTimeField(_("clôture"), null=True, blank=True)
    is_void = models.BooleanField(_("annulée"), default=False)

    objects = RoundQuerySet.as_manager()

    class Meta:
        verbose_name = _("manche")
        verbose_name_plural = _("manches")
        constraints = (
            models.UniqueConstraint(
                "kind", "closes_at", condition=Q(is_void=False), name="one_round_an_evening"
            ),
        )
        permissions = (
            ("void_round", "Peut annuler une manche"),
            ("disqualify_player", "Peut disqualifier un joueur"),
            ("export_ranking", "Peut exporter un classement"),
            ("view_dashboard", "Peut voir le tableau de bord"),
        )
        indexes = (models.Index("closes_at", condition=Q(closed_at=None), name="round_unclosed"),)

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, {dated(self.evening)}"

    def get_absolute_url(self) -> str:
        if self.closed_at:
            return reverse("championship:results", args=[self.pk])
        return reverse("championship:round", args=[self.kind])

    @property
    def ledger_note(self) -> str:
        """In figures, since it is stored once and read in any language."""
        return f"{self.get_kind_display()}, {self.evening:%d/%m/%Y}"

    @property
    def evening(self) -> date:
        return timezone.localdate(self.closes_at, timezone.get_default_timezone())

    @property
    def seed_hash(self) -> str:
        return chance.fingerprint(self.seed)

    @property
    def public_seed(self) -> str | None:
        return self.seed if self.closed_at else None

    def is_open_at(self, now: datetime) -> bool:
        return self.closed_at is None and self.opened_at <= now < self.closes_at

    @property
    def is_closing_soon(self) -> bool:
        return self.closes_at - timezone.now() <= LATE_ENTRY
