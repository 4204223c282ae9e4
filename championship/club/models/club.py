from datetime import date

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel

from accounts.models import Player

LONGEST_CLUB_NAME = 40
# A club's year begins in September.
FIRST_MONTH = 9


class Club(SingletonModel):
    name = models.CharField(
        _("nom du club"),
        max_length=LONGEST_CLUB_NAME,
        blank=True,
        help_text=_("Sans nom, le site s’appelle Veillée."),
    )
    members = models.ManyToManyField(Player, related_name="clubs", blank=True, editable=False)

    class Meta:
        verbose_name = _("nom du club")
        permissions = (("run_club", "Peut tenir le bureau : membres, cartes, séances et saisons"),)

    def __str__(self) -> str:
        return gettext("Le club")

    @classmethod
    def current_name(cls) -> str:
        # Not `get_solo`, which would write on a new site.
        return cls.objects.values_list("name", flat=True).first() or ""


class SeasonQuerySet(models.QuerySet["Season"]):
    def on(self, day: date) -> "Season | None":
        return self.filter(first_day__lte=day, last_day__gte=day).first()

    def make_for(self, day: date) -> None:
        """See that a day has its season: the club's year, less what other seasons cover."""
        if self.on(day):
            return
        year = day.year - (day.month < FIRST_MONTH)
        starts = self.filter(first_day__gt=day).values_list("first_day", flat=True)
        ends = self.filter(last_day__lt=day).values_list("last_day", flat=True)
        first = max([date(year, FIRST_MONTH, 1), *(end + date.resolution for end in ends)])
        last = min([date(year + 1, FIRST_MONTH, 1), *starts]) - date.resolution
        self.create(name=f"{year}–{year + 1}", first_day=first, last_day=last)


class Season(models.Model):
    """It holds the closed meetings between its dates. Its table is worked out when it is read."""

    name = models.CharField(_("nom"), max_length=40)
    first_day = models.DateField(_("premier jour"))
    last_day = models.DateField(_("dernier jour"))
    marks_counted = models.PositiveSmallIntegerField(
        _("notes qui comptent"),
        default=10,
        validators=[MinValueValidator(1), MaxValueValidator(365)],
        help_text=_("Le total de chacun additionne ses meilleures notes, jusqu’à ce nombre."),
    )

    objects = SeasonQuerySet.as_manager()

    class Meta:
        verbose_name = _("saison")
        verbose_name_plural = _("saisons")
        ordering = ("-first_day",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club:season", args=[self.pk])

    def clean(self) -> None:
        if not (self.first_day and self.last_day):
            return
        if not 2000 <= self.first_day.year <= self.last_day.year < 2200:
            raise ValidationError(gettext("Vérifiez les dates."))
        if self.last_day < self.first_day:
            raise ValidationError(gettext("Le dernier jour précède le premier."))
        others = Season.objects.exclude(pk=self.pk)
        if other := others.filter(
            first_day__lte=self.last_day, last_day__gte=self.first_day
        ).first():
            raise ValidationError(gettext("Ces dates empiètent sur la saison « %s ».") % other)
