from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.referees import Json

from .engine import Board, Ending, Match
from .engine.bag import Bag
from .engine.clock import Clock
from .lexicons.models import WordList


class ChevaletGame(Game):
    word_list = models.ForeignKey(WordList, models.PROTECT, verbose_name=_("lexique"))
    first_seat = models.PositiveSmallIntegerField()
    two_ended_bag = models.BooleanField(default=False)
    bot_version = models.PositiveSmallIntegerField(null=True, blank=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = _("partie de Chevalet")
        verbose_name_plural = _("parties de Chevalet")

    @property
    def opening(self) -> Match:
        return Match.start(
            self.seed,
            first=self.first_seat,
            two_ended=self.two_ended_bag,
            game_clock=self.game_clock,
            is_strict=self.is_strict,
        )

    @property
    def clock(self) -> Clock | None:
        """As it stood when the turn began."""
        if not self.game_clock:
            return None
        return Clock(self.game_clock, **{name: tuple(self.state[name]) for name in _CLOCK_PAIRS})

    @property
    def match(self) -> Match:
        state = self.state
        pairs: Json = {name: tuple(state[name]) for name in _PAIRS}
        return Match(
            board=Board(tuple(state["rows"])),
            bag=Bag(self.seed, two_ended=self.two_ended_bag, **state["bag"]),
            ending=Ending(state["ending"]) if state["ending"] else None,
            clock=self.clock,
            is_strict=self.is_strict,
            **{name: state[name] for name in _NUMBERS},
            **pairs,
        )


_NUMBERS = ("to_move", "turns", "passes", "scoreless_turns", "forfeited_by")
_PAIRS = ("racks", "points", "timeouts")
_CLOCK_PAIRS = ("left_ms", "minutes_over")


def state_of(match: Match) -> Json:
    bag = match.bag
    return {
        "rows": list(match.board.rows),
        "bag": {"tiles": bag.tiles, "reserve": bag.reserve, "exchanges": bag.exchanges},
        "ending": match.ending and match.ending.value,
        **{name: getattr(match, name) for name in _NUMBERS},
        **{name: list(getattr(match, name)) for name in _PAIRS},
        **{name: list(getattr(match.clock, name)) for name in _CLOCK_PAIRS if match.clock},
    }
