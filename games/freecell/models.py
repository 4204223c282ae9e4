from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.referees import Json

from .engine import Position, Progress, deal, secret_deal


class FreeCellGame(Game):
    # Empty for a secret deal, which comes from the seed.
    deal_number = models.PositiveIntegerField(_("donne"), null=True, blank=True)

    class Meta:
        verbose_name = _("partie de FreeCell")
        verbose_name_plural = _("parties de FreeCell")

    @property
    def opening(self) -> Progress:
        number = self.deal_number
        return Progress(secret_deal(self.seed) if number is None else deal(number))

    @property
    def progress(self) -> Progress:
        return Progress(**{**self.state, "position": Position.parse(self.state["position"])})


def state_of(progress: Progress) -> Json:
    return {
        "position": str(progress.position),
        "moves": progress.moves,
        "elapsed": progress.elapsed,
        "has_quit": progress.has_quit,
    }
