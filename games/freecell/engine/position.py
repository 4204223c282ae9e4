from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Self, TypeVar

from . import errors
from .cards import DECK, SUITS, TWO, Card
from .moves import CELLS, COLUMNS, FOUNDATION, Move

T = TypeVar("T")
Pile = tuple[Card, ...]

EMPTY = "--"


def run_limit(empty_cells: int, empty_columns: int) -> int:
    """Return how many cards may move together.

    Unlike in other FreeCells, an empty column never doubles that number.
    """
    return 1 + empty_cells + empty_columns


@dataclass(frozen=True, slots=True)
class Position:
    columns: tuple[Pile, ...]
    cells: tuple[Card | None, ...] = (None,) * len(CELLS)
    # The highest rank on each foundation, in the order of SUITS.
    foundations: tuple[int, ...] = (0,) * len(SUITS)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read what `str(position)` writes: foundations, cells, then the columns."""
        foundations, cells, *columns = (part.split() for part in text.split("/"))
        return cls(
            columns=tuple(tuple(map(Card.parse, column)) for column in columns),
            cells=tuple(None if card == EMPTY else Card.parse(card) for card in cells),
            foundations=tuple(map(int, foundations)),
        )

    def __str__(self) -> str:
        parts = (self.foundations, [card or EMPTY for card in self.cells], *self.columns)
        return "/".join(" ".join(map(str, part)) for part in parts)

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def is_won(self) -> bool:
        return self.cards_home == len(DECK)

    @property
    def is_stuck(self) -> bool:
        return not self.is_won and next(self.legal_moves(), None) is None

    def pile(self, name: str) -> Pile:
        """Return the cards of a column or a cell, the free one last."""
        if name in COLUMNS:
            return self.columns[COLUMNS.index(name)]
        card = self.cells[CELLS.index(name)]
        return (card,) if card else ()

    def run_limit(self, *, onto: int) -> int:
        empty_columns = self.columns.count(()) - (not self.columns[onto])
        return run_limit(self.cells.count(None), empty_columns)

    def home_rank(self, suit: str) -> int:
        return self.foundations[SUITS.index(suit)]

    def can_go_home(self, card: Card) -> bool:
        return self.home_rank(card.suit) == card.rank - 1

    def is_safe(self, card: Card) -> bool:
        """Say whether the card can go home with nothing left that needs to lie on it."""
        opposite_suits = "CS" if card.is_red else "DH"
        return self.can_go_home(card) and (
            card.rank <= TWO or all(self.home_rank(s) >= card.rank - 1 for s in opposite_suits)
        )

    def legal_moves(self) -> Iterator[Move]:
        for source, destination in product(COLUMNS + CELLS, FOUNDATION + COLUMNS + CELLS):
            for count in range(1, len(_final_run(self.pile(source))) + 1):
                move = Move(source, destination, count if count > 1 else None)
                try:
                    if len(self.cards_moved(move)) == count:
                        yield move
                except errors.IllegalMove:
                    continue

    def cards_moved(self, move: Move) -> Pile:
        """Return the cards that the move carries, or raise why it is illegal."""
        if move.source == FOUNDATION:
            raise errors.FoundationIsFinal
        run = _final_run(self.pile(move.source))
        if not run:
            raise errors.NothingToMove
        if move.source == move.destination:
            raise errors.SamePile
        if move.destination in COLUMNS:
            return self._cards_for_column(run, COLUMNS.index(move.destination), move.count)
        if move.count not in (None, 1):
            raise errors.OneCardOnly
        card = run[-1]
        if move.destination == FOUNDATION and not self.can_go_home(card):
            raise errors.NotNextOnFoundation(card, Card(self.home_rank(card.suit) + 1, card.suit))
        if move.destination in CELLS and self.pile(move.destination):
            raise errors.CellTaken
        return (card,)

    def play(self, move: Move | str) -> Self:
        """Return the position after one move, without auto-play."""
        if not isinstance(move, Move):
            move = Move.parse(move)
        cards = self.cards_moved(move)
        lifted = self._with_pile(move.source, self.pile(move.source)[: -len(cards)])
        if move.destination == FOUNDATION:
            suit = SUITS.index(cards[0].suit)
            return replace(lifted, foundations=_replaced(self.foundations, suit, cards[0].rank))
        return lifted._with_pile(move.destination, self.pile(move.destination) + cards)

    def send_home(self, *, only_safe: bool) -> tuple[Self, tuple[Move, ...]]:
        """Send cards to the foundations until none can go; return the result and the moves."""
        position, moves = self, []
        while move := position._next_move_home(only_safe=only_safe):
            position = position.play(move)
            moves.append(move)
        return position, tuple(moves)

    def _next_move_home(self, *, only_safe: bool) -> Move | None:
        may_go = self.is_safe if only_safe else self.can_go_home
        for name in CELLS + COLUMNS:
            if (pile := self.pile(name)) and may_go(pile[-1]):
                return Move(name, FOUNDATION)
        return None

    def _cards_for_column(self, run: Pile, column: int, count: int | None) -> Pile:
        onto = self.columns[column][-1] if self.columns[column] else None
        if count is None:
            fitting = (len(run) - i for i, card in enumerate(run) if onto and card.fits_on(onto))
            count = next(fitting, 1)
        if count > len(run):
            raise errors.NotARun
        cards = run[-count:]
        if onto and not cards[0].fits_on(onto):
            raise errors.DoesNotFit(cards[0], onto)
        if count > (limit := self.run_limit(onto=column)):
            raise errors.RunTooLong(count, limit)
        return cards

    def _with_pile(self, name: str, pile: Pile) -> Self:
        if name in COLUMNS:
            return replace(self, columns=_replaced(self.columns, COLUMNS.index(name), pile))
        card = pile[0] if pile else None
        return replace(self, cells=_replaced(self.cells, CELLS.index(name), card))


def _final_run(pile: Pile) -> Pile:
    start = len(pile) - 1
    while start > 0 and pile[start].fits_on(pile[start - 1]):
        start -= 1
    return pile[start:]


def _replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
