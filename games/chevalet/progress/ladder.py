from typing import NamedTuple

from games.chevalet.ratings.models import Rivalry
from games.models import BotLevel


class Rung(NamedTuple):
    level: int
    played: int
    won: int
    # The first above the strongest bot beaten.
    is_next: bool


def ladder_of(player_id: int) -> list[Rung]:
    """Return the player's results against each bot, the weakest first."""
    rivalries = Rivalry.objects.filter(player=player_id, bot_level__isnull=False)
    counts = {level: rest for level, *rest in rivalries.values_list("bot_level", "played", "won")}
    beaten = max((level or 0 for level, (_, won) in counts.items() if won), default=0)
    return [
        Rung(level, played, won, is_next=level == beaten + 1)
        for level in BotLevel.values
        for played, won in [counts.get(level, (0, 0))]
    ]
