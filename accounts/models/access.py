from datetime import datetime, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel


class AccessSettings(SingletonModel):
    class Signup(models.TextChoices):
        OPEN = "open", _("ouvertes à tous")
        BY_INVITATION = "invitation", _("sur invitation")
        CLOSED = "closed", _("fermées")

    signup = models.CharField(
        _("inscriptions"),
        max_length=10,
        choices=Signup,
        default=Signup.OPEN,
        help_text=_("Fermées, elles le sont aussi pour qui a reçu une invitation."),
    )
    staff_need_two_factor = models.BooleanField(
        _("exiger de l’équipe la connexion en deux étapes"),
        default=False,
        help_text=_(
            "Sans elle, un membre de l’équipe peut jouer, mais pas administrer. "
            "Cela vaut aussi pour vous."
        ),
    )

    class Meta:
        verbose_name = _("réglages d’accès")

    def __str__(self) -> str:
        return gettext("Réglages d’accès")


def new_invitation_code() -> str:
    # Without the characters that are misread when a link is copied by hand.
    return get_random_string(16, "abcdefghjkmnpqrstuvwxyz23456789")


def in_two_weeks() -> datetime:
    return timezone.now() + timedelta(weeks=2)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> "InvitationQuerySet":
        return self.filter(uses__lt=F("most_uses"), expires_at__gt=timezone.now())


class Invitation(models.Model):
    code = models.CharField(max_length=16, unique=True, default=new_invitation_code, editable=False)
    note = models.CharField(
        _("pour qui"), max_length=100, blank=True, help_text=_("Seule l’équipe le lit.")
    )
    most_uses = models.PositiveIntegerField(
        _("inscriptions permises"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(10_000)],
    )
    uses = models.PositiveIntegerField(_("inscriptions faites"), default=0, editable=False)
    expires_at = models.DateTimeField(_("valable jusqu’au"), default=in_two_weeks)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return gettext("Invitation n° %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("account_invitation", args=[self.code])
