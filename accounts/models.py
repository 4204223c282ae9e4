from datetime import datetime, timedelta
from typing import Any, ClassVar, NoReturn

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel

from . import names

# Keeps a slip of the keyboard in the admin from overflowing balances.
TOKEN_LIMITS = [MaxValueValidator(1_000_000)]
# An open page renews `last_seen_at` every half minute.
AWAY_AFTER = timedelta(minutes=2)


def here_since() -> datetime:
    """Return the moment after which a player must have been seen to count as here."""
    return timezone.now() - AWAY_AFTER


class PlayerManager(UserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        return self.filter(name_key=names.name_key(name))

    def here(self) -> models.QuerySet["Player"]:
        return self.filter(last_seen_at__gt=here_since(), is_active=True)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()


class Player(AbstractUser):
    username = models.CharField(
        _("pseudo"), max_length=150, unique=True, validators=[names.validate_name]
    )
    name_key = models.CharField(max_length=150, unique=True, editable=False)
    auto_play = models.BooleanField(_("montée automatique des cartes"), default=True)
    large_print = models.BooleanField(
        _("gros caractères sur les cartes et les lettres"), default=False
    )
    four_colours = models.BooleanField(_("cartes en quatre couleurs"), default=False)
    ace_as_one = models.BooleanField(_("as marqués 1 plutôt que A"), default=False)
    wants_turn_mail = models.BooleanField(
        _("me prévenir par e-mail quand c’est mon tour, dans les parties à un jour par tour"),
        default=True,
    )
    # Empty until they choose: their browser decides.
    language = models.CharField(_("langue"), max_length=10, blank=True, editable=False)
    is_demo = models.BooleanField(_("compte de démonstration"), default=False, editable=False)
    blocked = models.ManyToManyField(
        "self", symmetrical=False, related_name="blocked_by", blank=True, editable=False
    )
    followed = models.ManyToManyField(
        "self", symmetrical=False, related_name="followers", blank=True, editable=False
    )
    last_seen_at = models.DateTimeField(
        _("dernière présence"), default=timezone.now, editable=False, db_index=True
    )
    # The row stays, without its name, for the games, rankings and ledger that refer to it.
    deleted_at = models.DateTimeField(_("compte supprimé le"), null=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = _("joueur")
        verbose_name_plural = _("joueurs")
        permissions = (
            ("adjust_balance", "Peut ajuster un solde"),
            ("suspend_player", "Peut suspendre ou rétablir un compte"),
        )

    def save(self, **options: Any) -> None:
        self.username = names.tidy_name(self.username)
        self.name_key = names.name_key(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "name_key"}
        super().save(**options)

    @property
    def is_here(self) -> bool:
        return self.is_active and self.last_seen_at > here_since()

    def note_present(self) -> None:
        self.last_seen_at = timezone.now()
        Player.objects.filter(pk=self.pk).update(last_seen_at=self.last_seen_at)

    def avoided(self) -> models.QuerySet["Player"]:
        """Return those whom this player has blocked, and those who have blocked them."""
        blocks = Player.blocked.through.objects
        return Player.objects.filter(
            Q(pk__in=blocks.filter(from_player=self).values("to_player"))
            | Q(pk__in=blocks.filter(to_player=self).values("from_player"))
        )

    def avoids(self, other: "Player") -> bool:
        return self.avoided().filter(pk=other.pk).exists()

    def clean(self) -> None:
        super().clean()
        if Player.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": gettext("Ce pseudo est déjà pris.")})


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
        verbose_name_plural = _("registre des jetons")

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
        help_text=_("À la première visite après 21 h, un solde plus bas est porté à ce montant."),
    )

    class Meta:
        verbose_name = _("réglages des jetons")

    def __str__(self) -> str:
        return gettext("Réglages des jetons")
