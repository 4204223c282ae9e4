"""What staff write for everyone to read, in Markdown."""

from django.db import models
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel


class StaffText(SingletonModel):
    french = models.TextField(_("texte"), blank=True)
    english = models.TextField(
        _("en anglais"),
        blank=True,
        help_text=_("Sans texte anglais, tout le monde lit le français."),
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(capfirst(self._meta.verbose_name))

    @property
    def language(self) -> str:
        """The reader's language, if staff have written in it."""
        return (
            "en" if self.english and (get_language().startswith("en") or not self.french) else "fr"
        )

    @property
    def text(self) -> str:
        return self.english if self.language == "en" else self.french


class Notice(StaffText):
    last_day = models.DateField(
        _("affiché jusqu’au"), null=True, blank=True, help_text=_("Sans date, il reste affiché.")
    )

    class Meta:
        verbose_name = _("mot de l’équipe")

    @property
    def is_past(self) -> bool:
        return self.last_day is not None and self.last_day < timezone.localdate()

    @property
    def is_shown(self) -> bool:
        # Emptying the French takes it down in both languages.
        return bool(self.french) and not self.is_past


class LegalNotice(StaffText):
    class Meta:
        verbose_name = _("mentions légales")


class PrivacyPolicy(StaffText):
    class Meta:
        verbose_name = _("page de confidentialité")
