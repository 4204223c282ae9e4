import secrets
from collections.abc import Sequence

from games.chance import shuffled

from .cards import ACE, DECK, Card
from .moves import COLUMNS
from .position import Position
from .solver import solve

LAST_NUMBER = 1_000_000
# Every other number up to LAST_NUMBER is known to be winnable, one card at a time.
UNWINNABLE = frozenset({11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948})


def deal(number: int) -> Position:
    """Return the deal that FreeCell players know by this number (Microsoft's)."""
    if not 1 <= number <= LAST_NUMBER:
        raise ValueError(f"Deals are numbered from 1 to {LAST_NUMBER}, not {number}")
    deck, dealt, state = list(DECK), [], number
    while deck:
        # The rand() of Microsoft's C library.
        state = (state * 214013 + 2531011) % 2**31
        index = (state >> 16) % len(deck)
        deck[index], deck[-1] = deck[-1], deck[index]
        dealt.append(deck.pop())
    return _spread(dealt)


def secret_deal(seed: str) -> Position:
    return _spread(shuffled(DECK, seed, "deck"))


def random_winnable_number() -> int:
    while (number := 1 + secrets.randbelow(LAST_NUMBER)) in UNWINNABLE:
        continue
    return number


def prove_secret_deal(seed: str, *, seconds: float = 2) -> list[str] | None:
    """Return a replayed solution, or None if the deal has a free ace or resists the solver."""
    position = secret_deal(seed)
    if any(column[-1].rank == ACE for column in position.columns):
        return None
    moves = solve(position, seconds=seconds).moves
    for move in moves:
        position = position.play(move)
    return [str(move) for move in moves] if position.is_won else None


def _spread(cards: Sequence[Card]) -> Position:
    width = len(COLUMNS)
    return Position(columns=tuple(tuple(cards[first::width]) for first in range(width)))
