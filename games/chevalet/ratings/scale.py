"""The arithmetic of a rating: openskill's Bradley-Terry model, in Elo's units.

>>> [round(skill.mu) for skill in after_game([NEWCOMER, NEWCOMER], winner=0)]
[1561, 1439]

Changing a figure here changes what `audit` expects of past games.
"""

import math
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from openskill.models import BradleyTerryFull

# Until then a rating is provisional.
GAMES_TO_SETTLE = 5
# Uncertainty grows with absence: a year away takes a regular's sigma from 60 to about 110.
DOUBT_A_DAY = 5


class Skill(NamedTuple):
    mu: float
    # The uncertainty of mu. The greater it is, the more a game moves the rating.
    sigma: float

    def after_absence(self, absence: timedelta) -> "Skill":
        sigma = math.hypot(self.sigma, DOUBT_A_DAY * math.sqrt(max(0, absence.days)))
        return Skill(self.mu, min(sigma, NEWCOMER.sigma))


NEWCOMER = Skill(1500, 200)

# With this beta, a regular who is 200 points ahead wins three games in four, as in Elo.
# The library's own gamma is made for crowded matches, and would settle a duellist too slowly.
_MODEL = BradleyTerryFull(*NEWCOMER, beta=115, tau=10, gamma=lambda *_: 1)


def after_game(skills: Sequence[Skill], *, winner: int | None) -> list[Skill]:
    """Return both seats' skills after a win or a draw. The margin does not matter."""
    ranks = [1.0 if winner in (None, index) else 2.0 for index in range(len(skills))]
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=ranks)
    return [Skill(rating.mu, rating.sigma) for (rating,) in teams]
