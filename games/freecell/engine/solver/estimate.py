"""How far a position looks from the win. It orders the search, and never affects a verdict."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from ..cards import DECK, KING
from ..moves import CELLS, COLUMNS
from .piles import EMPTY_CELL, EMPTY_COLUMN, KIND, RANK, SAME_SUIT, UP_TO_RANK, Pile

# Costs are multiples of this, which leaves the frontier their low bits to name a move.
# They are whole numbers held in floats, which Python adds faster than integers of this size.
UNIT = 1 << 30


@dataclass(frozen=True, slots=True)
class Weights:
    """What each feature of a position costs."""

    move_made: float
    card_out: float
    # A misfit is a card that does not fit on the one beneath.
    misfit: float
    misfit_over_lower_card: float
    misfit_over_lower_of_its_suit: float
    # For a card that fits: each rank between it and the lowest card of its column.
    fit_per_rank_over_lowest: float
    cell_taken: float
    cell_per_rank: float
    column_taken: float
    column_per_rank_under_king: float
    # Divided by 1 + empty cells + empty columns.
    cramped: float
    # Bonuses for what a move promises, before the position after it is built.
    sends_home: float
    frees_safe_card: float
    frees_awaited_card: float
    nears_awaited_card: float
    frees_card_that_fits: float
    frees_card_to_build_on: float
    # What the best move to a cell or an empty column is expected to gain, before any is looked at.
    parking: float


class Estimate:
    """A weighting, laid out in tables."""

    def __init__(self, weights: Weights) -> None:
        self.weights = Weights(*(float(UNIT * weight) for weight in astuple(weights)))
        ranks, spaces = range(KING + 1), range(len(CELLS + COLUMNS) + 1)
        self.cells = [self._cell(card) for card in range(len(DECK))]
        self.column_base = [self._column_base(rank) for rank in ranks]
        # By the lowest rank in the column, then by the rank of the card that is laid.
        self.fits = [[self._fit(rank, lowest) for rank in ranks] for lowest in ranks]
        self.cramped = [float(UNIT * (weights.cramped // (1 + count))) for count in spaces]

    def laid(self, card: int, onto: Pile) -> Pile:
        """Return the pile after a legal move of one card onto it."""
        if onto is EMPTY_CELL:
            return self.cells[card]
        if onto is EMPTY_COLUMN:
            return Pile(card, onto, self.column_base[RANK[card]])
        return Pile(card, onto, self.fits[onto.lowest][RANK[card]])

    def column(self, cards: Iterable[int]) -> Pile:
        pile, buried = EMPTY_COLUMN, 0
        for card in cards:
            if pile is EMPTY_COLUMN or KIND[card] == pile.accepts:
                pile = self.laid(card, pile)
            else:
                pile = Pile(card, pile, self._misfit(card, buried))
            buried |= pile.bit
        return pile

    def _cell(self, card: int) -> Pile:
        weights = self.weights
        cost = weights.card_out + weights.cell_taken + weights.cell_per_rank * RANK[card]
        pile = Pile(card, EMPTY_CELL, cost)
        pile.accepts = 0
        return pile

    def _column_base(self, rank: int) -> float:
        weights = self.weights
        under_king = weights.column_per_rank_under_king * (KING - rank)
        return weights.card_out + weights.column_taken + under_king

    def _fit(self, rank: int, lowest: int) -> float:
        return self.weights.card_out + self.weights.fit_per_rank_over_lowest * max(0, rank - lowest)

    def _misfit(self, card: int, buried: int) -> float:
        # No move makes a misfit, so this is worked out only at the start of a search.
        weights = self.weights
        cost = weights.card_out + weights.misfit
        if lower := buried & UP_TO_RANK[RANK[card] - 1]:
            cost += weights.misfit_over_lower_card
            if lower & SAME_SUIT[card]:
                cost += weights.misfit_over_lower_of_its_suit
        return cost
