from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.chevalet.engine.review import Choice, Findings, Turn
from games.chevalet.models import ChevaletGame


class Analysis(models.Model):
    """What each rack of a game allowed. It is worked out once, for whoever asks first."""

    game = models.OneToOneField(ChevaletGame, models.CASCADE, primary_key=True)
    asked_by = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    asked_at = models.DateTimeField(default=timezone.now)
    # Set until the work is done: when its task should be taken for lost.
    due_at = models.DateTimeField(null=True)
    turns = models.JSONField(default=list)

    class Meta:
        verbose_name = _("analyse")
        verbose_name_plural = _("analyses")
        indexes = (models.Index("asked_by", "asked_at", name="analysis_asked"),)

    def __str__(self) -> str:
        return str(self.game)

    @property
    def findings(self) -> list[Findings]:
        return [
            Findings([Choice(**choice) for choice in turn["best"]], Choice(**turn["expert"]))
            for turn in self.turns
        ]

    def offends_in(self, turns: list[Turn]) -> bool:
        """One stored by an earlier release may offer a slur or an obscenity."""
        pairs = zip(self.findings, turns, strict=False)
        return any(findings.offend_on(turn.before.board) for findings, turn in pairs)


def ready_findings(game: ChevaletGame, turns: list[Turn]) -> list[Findings] | None:
    analysis = Analysis.objects.filter(game=game, due_at=None).first()
    return analysis.findings if analysis and not analysis.offends_in(turns) else None
