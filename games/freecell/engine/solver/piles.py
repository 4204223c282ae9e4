"""Cards and piles, in the form that is quickest to search.

A card is its index in DECK, and a set of cards is a mask with one bit for each.
"""

from functools import lru_cache

from ..cards import DECK, KING, SUITS, TWO, Card

# What a card lies on when it is not on another card.
IN_CELL, IN_COLUMN, AT_HOME = range(len(DECK), len(DECK) + 3)

ACES = {suit: index for index, suit in enumerate(SUITS)}
NEXT_RANK = len(SUITS)
RANK = [card.rank for card in DECK]
# Building ignores suits, so it needs only a bit for each rank and colour.
KIND = [1 << (2 * card.rank + card.is_red) for card in DECK]
KIND_ACCEPTED = [1 << (2 * (card.rank - 1) + (not card.is_red)) for card in DECK]
TRAITS = [(1 << card, RANK[card], KIND[card], KIND_ACCEPTED[card]) for card in range(len(DECK))]
SAME_SUIT = [sum(1 << i for i, other in enumerate(DECK) if other.suit == c.suit) for c in DECK]


def index_of(card: Card) -> int:
    return ACES[card.suit] + NEXT_RANK * (card.rank - 1)


class Pile:
    """A free card and the pile below it. Piles never change, so positions share them."""

    __slots__ = ("accepts", "below", "bit", "card", "cost", "lowest", "rank", "run")

    def __init__(self, card: int, below: "Pile", cost: float) -> None:
        self.card = card
        self.below = below
        # This card's share of the estimate.
        self.cost = cost
        self.bit, self.rank, kind, self.accepts = TRAITS[card]
        self.lowest: int = self.rank if self.rank < below.lowest else below.lowest
        # The kinds of the cards in the run that ends here.
        self.run: int = kind | below.run if kind == below.accepts else kind


def _empty(place: int) -> Pile:
    pile = Pile.__new__(Pile)
    pile.card, pile.below, pile.cost, pile.lowest = place, pile, 0.0, KING + 1
    pile.bit = pile.rank = pile.accepts = pile.run = 0
    return pile


EMPTY_CELL, EMPTY_COLUMN = _empty(IN_CELL), _empty(IN_COLUMN)


def awaited_cards(foundations: tuple[int, ...]) -> int:
    """Return the card that each foundation awaits. A full one awaits a rank above the king."""
    return sum(1 << (NEXT_RANK * rank + suit) for suit, rank in enumerate(foundations))


ALL_HOME = awaited_cards((KING,) * len(SUITS))
RED = sum(1 << index for index, card in enumerate(DECK) if card.is_red)
BLACK = sum(1 << index for index, card in enumerate(DECK) if not card.is_red)
UP_TO_RANK = [(1 << NEXT_RANK * rank) - 1 for rank in range(KING + 1)]


@lru_cache(maxsize=4096)
def safe_cards(awaited: int) -> int:
    """Return the awaited cards that auto-play takes."""
    reds = RED & UP_TO_RANK[max(TWO, _lowest_rank(awaited & BLACK))]
    blacks = BLACK & UP_TO_RANK[max(TWO, _lowest_rank(awaited & RED))]
    return awaited & (reds | blacks)


def _lowest_rank(cards: int) -> int:
    return RANK[(cards & -cards).bit_length() - 1] if cards else KING
