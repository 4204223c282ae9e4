from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel

from accounts.models import Player

LONGEST_TEXT = 140


class WallPhrase(models.TextChoices):
    GOOD_EVENING = "good-evening", _("Bonsoir à tous !")
    PODIUM = "podium", _("Bravo au podium !")
    HARD_DEAL = "hard-deal", _("Cette donne était coriace !")
    OUCH = "ouch", _("Quel tirage !")
    THANKS = "thanks", _("Merci pour la soirée !")
    NEXT_TIME = "next-time", _("Je ferai mieux demain.")
    WELCOME = "welcome", _("Bienvenue aux nouveaux !")
    GOODBYE = "goodbye", _("À demain !")


class ChatSettings(SingletonModel):
    allows_text = models.BooleanField(
        _("autoriser les messages libres"),
        default=False,
        help_text=_(
            "Sur le mur des soirées et aux tables. Il faudra alors lire les messages signalés. "
            "Décoché, seules les phrases toutes faites s’affichent."
        ),
    )
    days_kept = models.PositiveSmallIntegerField(
        _("jours de conservation"),
        default=30,
        validators=[MinValueValidator(1), MaxValueValidator(365)],
        help_text=_("Passé ce délai, un message libre est effacé, même signalé."),
    )

    class Meta:
        verbose_name = _("réglages des messages")

    def __str__(self) -> str:
        return gettext("Réglages des messages")


class Message(models.Model):
    """A set phrase or a text, either on an evening's wall or to an opponent at a table."""

    author = models.ForeignKey(
        Player, models.PROTECT, related_name="messages", verbose_name=_("auteur")
    )
    evening = models.DateField(_("mur du"), null=True, blank=True)
    recipient = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("adressé à")
    )
    game_code = models.CharField(max_length=10, blank=True)
    phrase = models.CharField(max_length=12, choices=WallPhrase, blank=True)
    text = models.CharField(_("texte"), max_length=LONGEST_TEXT, blank=True)
    created_at = models.DateTimeField(_("date"), default=timezone.now)
    # Its text stays for as long as any other, so that removing it does not hide it from staff.
    is_removed = models.BooleanField(_("retiré"), default=False)
    reported_by = models.ManyToManyField(Player, related_name="reported_messages", blank=True)
    awaits_review = models.BooleanField(_("signalé, à lire"), default=False)

    class Meta:
        verbose_name = _("message")
        verbose_name_plural = _("messages des joueurs")
        default_permissions = ("view",)
        permissions = (("moderate_message", "Peut retirer un message et faire taire un joueur"),)
        indexes = (
            models.Index("evening", "id", name="message_wall"),
            models.Index("game_code", condition=Q(evening=None), name="message_table"),
            models.Index("created_at", condition=Q(phrase=""), name="message_text"),
            models.Index("id", condition=Q(awaits_review=True), name="message_reported"),
        )
        constraints = (
            models.CheckConstraint(condition=Q(phrase="") ^ Q(text=""), name="phrase_or_text"),
            models.CheckConstraint(
                condition=Q(evening__isnull=True) ^ Q(recipient__isnull=True), name="wall_or_table"
            ),
        )

    def __str__(self) -> str:
        # Not the text, which the staff log would keep.
        return gettext("Message n° %(number)s") % {"number": self.pk}


class Mute(models.Model):
    player = models.OneToOneField(
        Player, models.PROTECT, primary_key=True, verbose_name=_("joueur")
    )
    until = models.DateTimeField(_("jusqu’au"))

    class Meta:
        verbose_name = _("joueur privé de parole")
        verbose_name_plural = _("joueurs privés de parole")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return str(self.player)
