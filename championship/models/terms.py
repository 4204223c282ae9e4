"""Fees, attempts and prizes: their defaults, which staff change in the admin."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel

from accounts.models import TOKEN_LIMITS
from games.models import Kind


class Terms(models.Model):
    """What staff set. The defaults are for a new site. A round copies them as it opens."""

    attempts_allowed = models.PositiveSmallIntegerField(
        _("essais par joueur"),
        default=10,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
    )
    entry_fee = models.PositiveIntegerField(
        _("coût d’un essai"), default=5, validators=TOKEN_LIMITS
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


def values_of(source: models.Model, part: type[models.Model]) -> dict[str, object]:
    """Return the values of the fields that `source` inherits from the abstract model `part`."""
    return {field.name: getattr(source, field.name) for field in part._meta.fields}
