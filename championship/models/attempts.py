from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from championship.tie_break import RANKING_ORDER
from games.models import Game

from .rounds import Round


class Attempt(models.Model):
    round = models.ForeignKey(
        Round, models.PROTECT, related_name="attempts", verbose_name=_("manche")
    )
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="attempts", verbose_name=_("joueur")
    )
    number = models.PositiveSmallIntegerField(_("numéro"))
    game = models.OneToOneField(Game, models.PROTECT, verbose_name=_("partie"))
    score = models.IntegerField(_("score"), null=True, blank=True)
    ended_at = models.DateTimeField(_("fin"), null=True, blank=True)
    counts = models.BooleanField(_("fini à temps"), default=False)
    # For staff to look into; neither changes a ranking.
    moves_digest = models.CharField(max_length=32, blank=True)
    is_hasty = models.BooleanField(_("cadence inhumaine"), default=False)

    class Meta:
        verbose_name = _("essai")
        verbose_name_plural = _("essais")
        indexes = (models.Index("round", "moves_digest", name="attempt_moves"),)
        constraints = (
            models.UniqueConstraint("round", "player", "number", name="one_attempt_a_number"),
            models.UniqueConstraint(
                "round", "player", condition=Q(ended_at=None), name="one_running_attempt"
            ),
        )

    def __str__(self) -> str:
        return gettext("%(player)s, essai %(number)d (%(round)s)") % {
            "round": self.round,
            "number": self.number,
            "player": self.player,
        }


class Standing(models.Model):
    """A player's best attempt in a round. Rank, prize and quest points come at the closing."""

    round = models.ForeignKey(
        Round, models.PROTECT, related_name="standings", verbose_name=_("manche")
    )
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="standings", verbose_name=_("joueur")
    )
    attempt = models.OneToOneField(Attempt, models.PROTECT, verbose_name=_("essai"))
    score = models.PositiveIntegerField(_("score"))
    reached_at = models.DateTimeField(_("atteint le"))
    rank = models.PositiveIntegerField(_("rang"), null=True, blank=True)
    prize = models.PositiveIntegerField(_("prix"), default=0)
    quest_points = models.PositiveSmallIntegerField(_("points de quête"), default=0)
    is_told = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("classement")
        verbose_name_plural = _("classements")
        ordering = RANKING_ORDER
        constraints = (models.UniqueConstraint("round", "player", name="one_standing_a_round"),)
        indexes = (
            models.Index(
                fields=["round", "-score", "reached_at", "attempt"], name="standing_order"
            ),
            models.Index(fields=["player", "score"], name="standing_own"),
            models.Index("player", condition=Q(is_told=False), name="standing_untold"),
        )

    def __str__(self) -> str:
        return f"{self.player} ({self.round})"
