from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.shared.broadcast import recheck_sockets

# An open page renews `last_seen_at` every half minute.
AWAY_AFTER = timedelta(minutes=2)
# How long a name stays with the player who has just left it.
NAME_HELD_FOR = timedelta(days=30)

# Unlike allauth's, it is sent for the admin and the command line too.
password_changed = Signal()


def here_since() -> datetime:
    """Return the moment after which a player must have been seen to count as here."""
    return timezone.now() - AWAY_AFTER


class PlayerManager(UserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        return self.filter(name_key=names.name_key(name), deleted_at=None)

    def check_name_is_free(self, name: str, *, for_id: int | None = None) -> None:
        former = FormerName.objects.held().filter(name_key=names.name_key(name))
        holders = {
            *self.named(name).values_list("pk", flat=True),
            *former.values_list("player", flat=True),
        }
        if holders - {for_id}:
            raise ValidationError(gettext("Ce pseudo est déjà pris."), code="name_taken")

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
    light_theme = models.BooleanField(_("fond clair"), default=False)
    club_colours = models.BooleanField(_("grille aux couleurs des clubs"), default=False)
    # The ids of the things in use: see `accounts.collection.things`.
    portrait = models.CharField(max_length=30, blank=True, editable=False)
    felt = models.CharField(max_length=30, blank=True, editable=False)
    card_faces = models.CharField(max_length=30, blank=True, editable=False)
    card_back = models.CharField(max_length=30, blank=True, editable=False)
    tile_set = models.CharField(max_length=30, blank=True, editable=False)
    # The forms of Chevalet's lobby, as they were last sent.
    lobby_choices = models.JSONField(default=dict, blank=True, editable=False)
    wants_turn_mail = models.BooleanField(
        _("me prévenir par e-mail quand c’est mon tour, dans les parties à un jour par tour"),
        default=True,
    )
    # While it is empty, their browser decides.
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
            ("reset_password", "Peut remettre un lien pour changer de mot de passe"),
        )
        indexes = (
            models.Index("email", name="player_email"),
            models.Index("date_joined", name="player_joined"),
            models.Index("id", condition=Q(is_staff=True), name="player_staff"),
        )

    def __str__(self) -> str:
        return names.shown_name(self.username)

    def save(self, **options: Any) -> None:
        self.username = names.tidy_name(self.username)
        self.name_key = names.name_key(self.username)
        self.email = self.email.lower()
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "name_key"}
        # Django holds a new password there until it is saved.
        has_new_password = not self._state.adding and vars(self).get("_password") is not None
        super().save(**options)
        if has_new_password:
            password_changed.send(Player, player=self)
            recheck_sockets(self.pk)

    @property
    def is_here(self) -> bool:
        return self.is_active and self.last_seen_at > here_since()

    @property
    def things_on_the_table(self) -> list[str]:
        return list(filter(None, (self.felt, self.card_faces, self.card_back, self.tile_set)))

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
        # The admin's form leaves it empty when it has refused the name itself.
        if not self.username:
            return
        try:
            Player.objects.check_name_is_free(self.username, for_id=self.pk)
        except ValidationError as error:
            raise ValidationError({"username": error}) from error


class FormerNameQuerySet(models.QuerySet["FormerName"]):
    def held(self) -> "FormerNameQuerySet":
        return self.filter(left_at__gt=timezone.now() - NAME_HELD_FOR)


class FormerName(models.Model):
    """Kept so that nobody takes it at once, and so that a deletion finds it in staff's notes."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=150)
    name_key = models.CharField(max_length=150, db_index=True)
    left_at = models.DateTimeField(default=timezone.now)

    objects = FormerNameQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
