"""A best-first search for a win.

It skips only moves that cannot matter, so running out of positions proves a game lost.
For speed a card is its index in DECK, and a pile is a bytes object.
"""

import heapq
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from .cards import DECK
from .moves import CELLS, COLUMNS, FOUNDATION, Move
from .position import Position

Verdict = Literal["winnable", "lost", "unsure"]
# Sorted columns, sorted cells, foundations: which column or cell holds what is immaterial.
State = tuple[tuple[bytes, ...], bytes, bytes]
# The highest card moved, and the card that it lands on or one of the places below.
Step = tuple[int, int]
HOME, CELL, EMPTY_COLUMN = -1, -2, -3

# About 250 MB.
MOST_POSITIONS = 600_000

INDEX = {card: index for index, card in enumerate(DECK)}
FITS_ON = [frozenset(INDEX[below] for below in DECK if card.fits_on(below)) for card in DECK]
OPPOSITE_SUITS = ((1, 2), (0, 3), (0, 3), (1, 2))


class Weights(NamedTuple):
    """What makes a position look far from the win."""

    card_out: int
    # A card that lies above a lower one.
    blocker: int
    # A card that does not fit on the one beneath.
    misfit: int
    cell_taken: int
    column_taken: int
    move_made: int


# A deal that misleads one weighting rarely misleads the next, so each gets a short try.
WEIGHTINGS = (
    Weights(4, 8, 2, 9, 9, 2),
    Weights(8, 9, 0, 1, 4, 3),
    Weights(8, 10, 3, 10, 0, 3),
)
FIRST_TRY_POSITIONS = 3_000


@dataclass(frozen=True, slots=True)
class Result:
    verdict: Verdict
    moves: tuple[Move, ...] = ()


def solve(position: Position, *, seconds: float = 0.8) -> Result:
    """Look for a win. Its moves go all the way, and need no auto-play."""
    deadline = time.monotonic() + seconds
    start = _tidied(
        [bytes(INDEX[card] for card in column) for column in position.columns],
        bytes(INDEX[card] for card in position.cells if card),
        bytes(position.foundations),
    )
    limit = FIRST_TRY_POSITIONS
    while limit <= MOST_POSITIONS:
        for weights in WEIGHTINGS:
            verdict, steps = _search(start, weights, limit, deadline)
            if verdict == "winnable":
                return Result(verdict, _moves_for(position, steps))
            if verdict == "lost" or time.monotonic() > deadline:
                return Result(verdict)
        limit *= 14
    return Result("unsure")


def _search(
    start: State, weights: Weights, limit: int, deadline: float
) -> tuple[Verdict, list[Step]]:
    column_cost = cache(lambda column: _column_cost(column, weights))
    cell_cost = weights.card_out + weights.cell_taken
    came_from: dict[State, tuple[State, Step] | None] = {start: None}
    frontier = [(0, 0, 0, start)]
    while frontier:
        _, _, depth, state = heapq.heappop(frontier)
        if sum(state[2]) == len(DECK):
            return "winnable", _steps_to(state, came_from)
        if len(came_from) > limit or time.monotonic() > deadline:
            return "unsure", []
        for step, successor in _successors(state):
            if successor not in came_from:
                came_from[successor] = state, step
                columns, cells, _ = successor
                cost = sum(map(column_cost, columns)) + cell_cost * len(cells)
                cost += weights.move_made * depth
                heapq.heappush(frontier, (cost, -len(came_from), depth + 1, successor))
    return "lost", []


def _column_cost(column: bytes, weights: Weights) -> int:
    cost = weights.card_out * len(column) + (weights.column_taken if column else 0)
    for height in range(1, len(column)):
        card = column[height]
        if card // 4 > min(column[:height]) // 4:
            cost += weights.blocker
        if column[height - 1] not in FITS_ON[card]:
            cost += weights.misfit
    return cost


def _successors(state: State) -> Iterator[tuple[Step, State]]:
    columns, cells, home = state
    free_cells = len(CELLS) - len(cells)
    room = 1 + free_cells + columns.count(b"")
    tops = {column[-1]: index for index, column in enumerate(columns) if column}
    for cards, rest, rest_cells, is_whole_column in _liftable(columns, cells, room):
        card = cards[0]
        if len(cards) == 1 and home[card % 4] == card // 4:
            yield (card, HOME), _tidied(rest, rest_cells, _raised(home, card))
        for below in FITS_ON[card]:
            if below in tops:
                yield (card, below), _tidied(_laid(rest, tops[below], cards), rest_cells, home)
        # Columns are sorted, so an empty one comes first.
        if not columns[0] and len(cards) < room and not is_whole_column:
            yield (card, EMPTY_COLUMN), _tidied(_laid(rest, 0, cards), rest_cells, home)
        if len(cards) == 1 and free_cells and card not in cells:
            yield (card, CELL), _tidied(rest, cells + cards, home)


def _liftable(
    columns: tuple[bytes, ...], cells: bytes, room: int
) -> Iterator[tuple[bytes, list[bytes], bytes, bool]]:
    """Yield each run that can be lifted, with the columns and the cells that it leaves."""
    for slot in range(len(cells)):
        yield cells[slot : slot + 1], list(columns), cells[:slot] + cells[slot + 1 :], False
    for index, column in enumerate(columns):
        for length in range(1, min(room, len(column)) + 1):
            if length > 1 and column[-length] not in FITS_ON[column[1 - length]]:
                break
            rest = list(columns)
            rest[index] = column[:-length]
            yield column[-length:], rest, cells, length == len(column)


def _laid(columns: list[bytes], index: int, cards: bytes) -> list[bytes]:
    columns = columns.copy()
    columns[index] += cards
    return columns


def _raised(home: bytes, card: int) -> bytes:
    suit = card % 4
    return home[:suit] + bytes([home[suit] + 1]) + home[suit + 1 :]


@lru_cache(maxsize=50_000)
def _safe_cards(home: bytes) -> frozenset[int]:
    return frozenset(
        4 * home[suit] + suit
        for suit, (one, other) in enumerate(OPPOSITE_SUITS)
        if home[suit] <= max(1, min(home[one], home[other]))
    )


def _tidied(columns: list[bytes], cells: bytes, home: bytes) -> State:
    """Return the state after auto-play, which never spoils a win."""
    while True:
        safe = _safe_cards(home)
        for index, column in enumerate(columns):
            if column and column[-1] in safe:
                columns = [*columns[:index], column[:-1], *columns[index + 1 :]]
                home = _raised(home, column[-1])
                break
        else:
            if safe.isdisjoint(cells):
                return tuple(sorted(columns)), bytes(sorted(cells)), home
            card = min(safe.intersection(cells))
            cells, home = cells.replace(bytes([card]), b""), _raised(home, card)


def _steps_to(state: State, came_from: dict[State, tuple[State, Step] | None]) -> list[Step]:
    steps = []
    while link := came_from[state]:
        state, step = link
        steps.append(step)
    return steps[::-1]


def _moves_for(position: Position, steps: list[Step]) -> tuple[Move, ...]:
    position, moves = position.send_home(only_safe=True)
    for step in steps:
        move = _move_for(position, step)
        position, automatic = position.play(move).send_home(only_safe=True)
        moves += (move, *automatic)
    return moves


def _move_for(position: Position, step: Step) -> Move:
    card, target = DECK[step[0]], step[1]
    source = next(name for name in COLUMNS + CELLS if card in position.pile(name))
    if target == HOME:
        return Move(source, FOUNDATION)
    if target == CELL:
        return Move(source, CELLS[position.cells.index(None)])
    if target == EMPTY_COLUMN:
        pile = position.pile(source)
        count = len(pile) - pile.index(card)
        return Move(source, COLUMNS[position.columns.index(())], count if count > 1 else None)
    return Move(source, next(name for name in COLUMNS if DECK[target] in position.pile(name)))
