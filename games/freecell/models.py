from datetime import datetime

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import Game
from games.referees import Json

from .engine import Position, Progress, deal, secret_deal
from .engine.record import Checkpoint, Record


class FreeCellGame(Game):
    # Empty for a secret deal, which comes from the seed.
    deal_number = models.PositiveIntegerField(_("donne"), null=True, blank=True, db_index=True)
    # The turns that a training game took over from another game.
    inherited_line = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name = _("partie de FreeCell")
        verbose_name_plural = _("parties de FreeCell")

    @property
    def opening(self) -> Record:
        number = self.deal_number
        position = secret_deal(self.seed) if number is None else deal(number)
        return Record.after(position, tuple(self.inherited_line))

    @property
    def progress(self) -> Progress:
        state = self.state
        position = Position.parse(state["position"])
        return Progress(position, state["moves"], state["elapsed"], state["has_quit"])

    @property
    def record(self) -> Record:
        state = self.state
        opening = Position.parse(state["opening"])
        checkpoints = tuple(map(Checkpoint._make, state.get("checkpoints", ())))
        return Record(opening, self.progress, tuple(state["line"]), state["cursor"], checkpoints)


class Tally(models.Model):
    """A player's records, brought up to date as each game ends."""

    player = models.OneToOneField(
        Player, models.PROTECT, primary_key=True, related_name="freecell_tally"
    )
    records = models.JSONField(default=dict)
    # After an attempt, and until its round ends, others see the records as they were before it.
    sealed_until = models.DateTimeField(null=True, blank=True)
    records_before_seal = models.JSONField(default=dict)

    def __str__(self) -> str:
        return str(self.player)

    def is_sealed_at(self, moment: datetime) -> bool:
        return self.sealed_until is not None and moment < self.sealed_until


def state_of(record: Record, *, may_undo: bool = False) -> Json:
    progress = record.progress
    state: Json = {
        "opening": str(record.opening),
        "line": list(record.line),
        "cursor": record.cursor,
        "position": str(progress.position),
        "moves": progress.moves,
        "elapsed": progress.elapsed,
        "has_quit": progress.has_quit,
    }
    if may_undo and record.checkpoints and not progress.is_over:
        state["checkpoints"] = list(map(list, record.checkpoints))
    return state
