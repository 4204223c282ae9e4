from typing import Any, NoReturn

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel

from .players import Player

# Keeps a slip of the keyboard in the admin from overflowing balances.
TOKEN_LIMITS = [MaxValueValidator(1_000_000)]


class Wallet(models.Model):
    player = models.OneToOneField(
        Player, models.PROTECT, primary_key=True, verbose_name=_("joueur")
    )
    # The sum of the entries. The column's own check refuses a negative one.
    balance = models.PositiveIntegerField(_("solde"), default=0)
    last_evening = models.DateField(_("dernière soirée de visite"))

    class Meta:
        verbose_name = _("bourse")
        verbose_name_plural = _("bourses")

    def __str__(self) -> str:
        return str(self.player)


class AppendOnlyQuerySet(models.QuerySet["Entry"]):
    def update(self, **values: Any) -> NoReturn:
        raise TypeError("The ledger is append-only: correct an entry with a new one")

    def delete(self) -> NoReturn:
        self.update()


class Entry(models.Model):
    class Reason(models.TextChoices):
        WELCOME = "welcome", _("Bienvenue")
        TOP_UP = "top-up", _("Complément du jour")
        ENTRY_FEE = "entry", _("Essai au championnat")
        PRIZE = "prize", _("Prix du championnat")
        QUEST_PRIZE = "quest", _("Prix de la quête")
        REFUND = "refund", _("Remboursement")
        CORRECTION = "correction", _("Correction d’un prix")
        ADJUSTMENT = "adjustment", _("Ajustement par l’équipe")
        PURCHASE = "purchase", _("Achat")
        BADGE = "badge", _("Récompense d’un badge")

    wallet = models.ForeignKey(
        Wallet, models.PROTECT, related_name="entries", verbose_name=_("joueur")
    )
    amount = models.IntegerField(_("montant"))
    balance_after = models.PositiveIntegerField(_("solde après"))
    reason = models.CharField(_("motif"), max_length=20, choices=Reason)
    # Names the event that is paid for, so that none is paid twice.
    key = models.CharField(_("clé"), max_length=100, unique=True)
    # Shown to the player: which round, or the reason that staff gave.
    note = models.CharField(_("précision"), max_length=200, blank=True)
    created_at = models.DateTimeField(_("date"), default=timezone.now, db_index=True)

    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        verbose_name = _("écriture")
        verbose_name_plural = _("écritures du registre des jetons")
        indexes = (
            models.Index(fields=["reason", "id"], name="entry_reason"),
            models.Index(fields=["wallet", "id"], name="entry_own"),
        )

    def __str__(self) -> str:
        return f"{self.get_reason_display()} ({self.amount:+})"

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            Entry.objects.update()
        super().save(**options)

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        Entry.objects.all().delete()


class TokenSettings(SingletonModel):
    welcome = models.PositiveIntegerField(
        _("jetons offerts à l’inscription"), default=200, validators=TOKEN_LIMITS
    )
    top_up = models.PositiveIntegerField(
        _("solde garanti chaque jour"),
        default=100,
        validators=TOKEN_LIMITS,
        help_text=_(
            "À la première visite après la clôture, un solde plus bas est porté à ce montant."
        ),
    )

    class Meta:
        verbose_name = _("réglages des jetons")

    def __str__(self) -> str:
        return gettext("Réglages des jetons")
