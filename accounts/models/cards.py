from django.db import models
from django.db.models import Q
from django.utils import timezone

from .players import Player


class SignInCodeQuerySet(models.QuerySet["SignInCode"]):
    def working(self) -> "SignInCodeQuerySet":
        is_in_time = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
        return self.filter(is_in_time, revoked_at=None)

    def cards(self) -> "SignInCodeQuerySet":
        return self.filter(expires_at=None, revoked_at=None)


class SignInCode(models.Model):
    """A member's printed card, or if it expires, a code that serves once."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="sign_in_codes")
    # The code itself is never stored.
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    # The row stays, so that a form sent again cannot bring its code back.
    revoked_at = models.DateTimeField(null=True, blank=True)

    objects = SignInCodeQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Sign-in code {self.pk}"
