"""What each of a player's finished attempts came to."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from .models import Attempt, Standing
from .ranking import rank_of


class Placing(NamedTuple):
    number: int
    round_id: int
    day: date
    is_final: bool
    # "void", "struck_off", "late", "unranked", "bettered" or "best".
    verdict: str
    # For the best one.
    rank: int | None


def placings_of(game_ids: Collection[int]) -> dict[int, Placing]:
    """Return them by game, for those of these games that are attempts."""
    attempts = Attempt.objects.filter(game__in=game_ids).select_related("round", "game", "standing")
    attempts = attempts.defer("game__state", "round__solution")
    return {attempt.game_id: _placing(attempt) for attempt in attempts}


def _placing(attempt: Attempt) -> Placing:
    round_, standing = attempt.round, getattr(attempt, "standing", None)
    about = attempt.number, round_.pk, round_.evening, round_.closed_at is not None
    return Placing(*about, _verdict(attempt, standing), rank_of(standing) if standing else None)


def _verdict(attempt: Attempt, standing: Standing | None) -> str:
    if attempt.game.is_struck_off:
        return "void" if attempt.round.is_void else "struck_off"
    if not attempt.counts:
        return "late"
    if standing:
        return "best"
    return "bettered" if (attempt.score or 0) > 0 else "unranked"
