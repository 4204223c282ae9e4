from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .players import Player

# Longer than any wait between two tries.
IMPOSSIBLE_WAIT = timedelta(hours=1)


class OutgoingEmailQuerySet(models.QuerySet["OutgoingEmail"]):
    def unsent(self) -> "OutgoingEmailQuerySet":
        return self.filter(next_try_at__isnull=False)

    def delayed(self) -> "OutgoingEmailQuerySet":
        return self.unsent().filter(failures__gt=0)

    def due_at(self, now: datetime) -> "OutgoingEmailQuerySet":
        # A try that far ahead was planned before the clock was set back.
        return self.filter(Q(next_try_at__lte=now) | Q(next_try_at__gt=now + IMPOSSIBLE_WAIT))

    def finish(self, status: str, **fields: object) -> None:
        """Record how they ended, and erase what they said: it may hold a secret link."""
        self.update(status=status, next_try_at=None, content=b"", reference="", **fields)


class OutgoingEmail(models.Model):
    """One message to one address."""

    class Kind(models.TextChoices):
        CONFIRMATION = "confirmation", _("confirmation d’adresse")
        RESET = "reset", _("mot de passe oublié")
        NOTICE = "notice", _("changement sur le compte")
        TURN = "turn", _("tour de jeu")
        OTHER = "other", _("autre message")

    class Status(models.TextChoices):
        WAITING = "waiting", _("en attente d’envoi")
        SENDING = "sending", _("en cours d’envoi")
        SENT = "sent", _("envoyé")
        FAILED = "failed", _("non envoyé")
        OBSOLETE = "obsolete", _("devenu inutile")

    created_at = models.DateTimeField(_("écrit le"), default=timezone.now)
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="emails", verbose_name=_("joueur")
    )
    kind = models.CharField(_("objet"), max_length=20, choices=Kind, default=Kind.OTHER)
    sender = models.TextField()
    address = models.TextField(_("destinataire"))
    # The whole message, headers included.
    content = models.BinaryField()
    # What its kind's function in settings.EMAIL_RELEVANCE_CHECKS needs to know.
    reference = models.TextField(blank=True)
    status = models.CharField(_("état"), max_length=10, choices=Status, default=Status.WAITING)
    # Empty once it has ended. While it is being sent, when its worker is taken for dead.
    next_try_at = models.DateTimeField(_("prochain essai"), null=True, default=timezone.now)
    tried_at = models.DateTimeField(_("dernier essai"), null=True)
    failures = models.PositiveIntegerField(_("échecs"), default=0)
    error = models.TextField(_("dernière erreur"), blank=True)

    objects = OutgoingEmailQuerySet.as_manager()

    class Meta:
        verbose_name = _("e-mail sortant")
        verbose_name_plural = _("e-mails sortants")
        default_permissions = ("view",)
        indexes = (
            models.Index("next_try_at", condition=Q(next_try_at__isnull=False), name="email_due"),
        )

    def __str__(self) -> str:
        return gettext("E-mail n° %(number)s") % {"number": self.pk}

    @property
    def is_unsent(self) -> bool:
        return self.next_try_at is not None
