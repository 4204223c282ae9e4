from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player

LONGEST_NAME = 40


class ApiKey(models.Model):
    """Lets a program act for a player. The secret itself is never stored."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="api_keys", verbose_name=_("joueur")
    )
    name = models.CharField(_("nom"), max_length=LONGEST_NAME)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    # Enough to tell two keys apart, and far too little to guess one.
    beginning = models.CharField(_("début"), max_length=12, editable=False)
    may_compete = models.BooleanField(_("championnat et parties classées"), default=False)
    created_at = models.DateTimeField(_("création"), default=timezone.now)
    last_used_at = models.DateTimeField(_("dernière utilisation"), null=True, blank=True)

    class Meta:
        verbose_name = _("clé d’API")
        verbose_name_plural = _("clés d’API")
        default_permissions = ("view",)
        permissions = (
            ("revoke_apikey", "Peut révoquer une clé d’API"),
            ("admit_apikey", "Peut admettre une clé d’API en compétition"),
        )
        constraints = (models.UniqueConstraint("player", "name", name="one_key_a_name"),)

    def __str__(self) -> str:
        return f"{self.beginning}…"
