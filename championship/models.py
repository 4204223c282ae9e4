from datetime import date, datetime, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel

from accounts.models import TOKEN_LIMITS, Player
from games import chance
from games.chevalet.lexicons.models import WordList
from games.models import Game, Kind

LATE_ENTRY = timedelta(minutes=45)


class Terms(models.Model):
    """What staff set. A round copies them as it opens, so a change waits for the next one."""

    attempts_allowed = models.PositiveSmallIntegerField(
        _("essais par joueur"),
        default=10,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
    )
    entry_fee = models.PositiveIntegerField(
        _("prix d’un essai"), default=5, validators=TOKEN_LIMITS
    )
    first_prize = models.PositiveIntegerField(
        _("premier prix"), default=300, validators=TOKEN_LIMITS
    )
    second_prize = models.PositiveIntegerField(
        _("deuxième prix"), default=200, validators=TOKEN_LIMITS
    )
    third_prize = models.PositiveIntegerField(
        _("troisième prix"), default=100, validators=TOKEN_LIMITS
    )
    turn_minutes = models.PositiveSmallIntegerField(
        _("minutes par tour"), default=3, validators=[MinValueValidator(1), MaxValueValidator(60)]
    )

    class Meta:
        abstract = True

    @property
    def prizes(self) -> tuple[int, int, int]:
        return self.first_prize, self.second_prize, self.third_prize


class ChampionshipSettings(Terms):
    kind = models.CharField(_("jeu"), max_length=10, choices=Kind, unique=True)

    class Meta:
        verbose_name = _("réglages d’un championnat")
        verbose_name_plural = _("réglages des championnats")

    def __str__(self) -> str:
        return self.get_kind_display()


class Draw(models.Model):
    """A secret seed whose board qualifies."""

    kind = models.CharField(_("jeu"), max_length=10, choices=Kind)
    seed = models.CharField(max_length=64)
    # FreeCell's proof that the deal can be won.
    solution = models.JSONField(default=list, blank=True)

    class Meta:
        abstract = True


class SpareDraw(Draw):
    """The next round's board, found ahead so that it opens at 21:00 sharp."""

    class Meta:
        constraints = (models.UniqueConstraint("kind", name="one_spare_draw_a_game"),)

    def __str__(self) -> str:
        return self.get_kind_display()


class RoundQuerySet(models.QuerySet["Round"]):
    def open_at(self, now: datetime) -> "RoundQuerySet":
        return self.filter(closes_at__gt=now, closed_at=None)

    def overdue_at(self, now: datetime) -> "RoundQuerySet":
        return self.filter(closes_at__lte=now, closed_at=None).order_by("closes_at", "pk")


class Round(Draw, Terms):
    quest = models.ForeignKey(
        "Quest", models.PROTECT, related_name="rounds", verbose_name=_("quête")
    )
    word_list = models.ForeignKey(
        WordList, models.PROTECT, null=True, blank=True, verbose_name=_("lexique")
    )
    bot_version = models.PositiveSmallIntegerField(_("version du robot"), null=True, blank=True)
    opened_at = models.DateTimeField(_("ouverture"))
    closes_at = models.DateTimeField(_("échéance"))
    closed_at = models.DateTimeField(_("clôture"), null=True, blank=True)

    objects = RoundQuerySet.as_manager()

    class Meta:
        verbose_name = _("manche")
        verbose_name_plural = _("manches")
        constraints = (models.UniqueConstraint("kind", "closes_at", name="one_round_an_evening"),)
        indexes = (models.Index("closes_at", condition=Q(closed_at=None), name="round_unclosed"),)

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, {date_format(self.evening)}"

    def get_absolute_url(self) -> str:
        return reverse("championship:round", args=[self.kind])

    @property
    def evening(self) -> date:
        return timezone.localdate(self.closes_at, timezone.get_default_timezone())

    @property
    def seed_hash(self) -> str:
        return chance.fingerprint(self.seed)

    @property
    def public_seed(self) -> str | None:
        return self.seed if self.closed_at else None

    @property
    def is_closing_soon(self) -> bool:
        return self.closes_at - timezone.now() <= LATE_ENTRY


class Attempt(models.Model):
    round = models.ForeignKey(
        Round, models.PROTECT, related_name="attempts", verbose_name=_("manche")
    )
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="attempts", verbose_name=_("joueur")
    )
    number = models.PositiveSmallIntegerField(_("numéro"))
    game = models.OneToOneField(Game, models.PROTECT, verbose_name=_("partie"))
    score = models.IntegerField(_("score"), null=True, blank=True)
    ended_at = models.DateTimeField(_("fin"), null=True, blank=True)
    counts = models.BooleanField(_("fini à temps"), default=False)

    class Meta:
        verbose_name = _("essai")
        verbose_name_plural = _("essais")
        constraints = (
            models.UniqueConstraint("round", "player", "number", name="one_attempt_a_number"),
            models.UniqueConstraint(
                "round", "player", condition=Q(ended_at=None), name="one_running_attempt"
            ),
        )

    def __str__(self) -> str:
        return gettext("Essai %(number)d de %(player)s") % {
            "number": self.number,
            "player": self.player,
        }


class Standing(models.Model):
    """A player's best attempt in a round. Rank, prize and quest points come at the closing."""

    round = models.ForeignKey(
        Round, models.PROTECT, related_name="standings", verbose_name=_("manche")
    )
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="standings", verbose_name=_("joueur")
    )
    attempt = models.OneToOneField(Attempt, models.PROTECT, verbose_name=_("essai"))
    score = models.PositiveIntegerField(_("score"))
    reached_at = models.DateTimeField(_("atteint le"))
    rank = models.PositiveIntegerField(_("rang"), null=True, blank=True)
    prize = models.PositiveIntegerField(_("prix"), default=0)
    quest_points = models.PositiveSmallIntegerField(_("points de quête"), default=0)

    class Meta:
        verbose_name = _("classement")
        verbose_name_plural = _("classements")
        ordering = ("-score", "reached_at", "attempt_id")
        constraints = (models.UniqueConstraint("round", "player", name="one_standing_a_round"),)
        indexes = (
            models.Index(
                fields=["round", "-score", "reached_at", "attempt"], name="standing_order"
            ),
        )

    def __str__(self) -> str:
        return f"{self.player}: {self.score}"


class QuestPrizes(models.Model):
    first_prize = models.PositiveIntegerField(
        _("premier prix"), default=1000, validators=TOKEN_LIMITS
    )
    second_prize = models.PositiveIntegerField(
        _("deuxième prix"), default=600, validators=TOKEN_LIMITS
    )
    third_prize = models.PositiveIntegerField(
        _("troisième prix"), default=300, validators=TOKEN_LIMITS
    )

    class Meta:
        abstract = True

    @property
    def prizes(self) -> tuple[int, int, int]:
        return self.first_prize, self.second_prize, self.third_prize


class QuestSettings(QuestPrizes, SingletonModel):
    class Meta:
        verbose_name = _("réglages de la quête")

    def __str__(self) -> str:
        return gettext("Réglages de la quête")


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


def values_of(source: models.Model, part: type[models.Model]) -> dict[str, object]:
    """Return the values of the fields that `source` inherits from the abstract model `part`."""
    return {field.name: getattr(source, field.name) for field in part._meta.fields}
