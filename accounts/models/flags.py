from django.apps import apps
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class FlaggedText(models.Model):
    """A text by staff that holds a deleted player's name, or a word spelt like it."""

    # As "app.Model".
    model = models.CharField(max_length=100)
    record_id = models.PositiveBigIntegerField()
    field = models.CharField(max_length=100)
    # Without case or accents. Nothing says whose name or address it was.
    word = models.TextField(_("mot repéré"))
    created_at = models.DateTimeField(_("signalé le"), default=timezone.now)

    class Meta:
        verbose_name = _("texte à relire")
        verbose_name_plural = _("textes à relire")
        default_permissions = ("view",)
        permissions = (("review_flaggedtext", "Peut garder ou effacer un mot repéré"),)
        constraints = (
            models.UniqueConstraint("model", "record_id", "field", "word", name="one_flag_a_word"),
        )

    def __str__(self) -> str:
        # Not the word, which the staff log would keep.
        return gettext("Texte à relire n° %(number)s") % {"number": self.pk}

    @property
    def record(self) -> models.QuerySet[models.Model]:
        # The base manager, since the ledger's own refuses every update.
        model: type[models.Model] = apps.get_model(self.model)
        return model._base_manager.filter(pk=self.record_id)

    @property
    def text(self) -> str:
        return self.record.values_list(self.field, flat=True).first() or ""
