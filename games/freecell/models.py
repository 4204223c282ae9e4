from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.referees import Json

from .engine import Position, Progress, deal, secret_deal
from .engine.record import Record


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
        return Record(opening, self.progress, tuple(state["line"]), state["cursor"])


def state_of(record: Record) -> Json:
    progress = record.progress
    return {
        "opening": str(record.opening),
        "line": list(record.line),
        "cursor": record.cursor,
        "position": str(progress.position),
        "moves": progress.moves,
        "elapsed": progress.elapsed,
        "has_quit": progress.has_quit,
    }
