from dataclasses import dataclass
from typing import Self

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, TWO, KING = 1, 2, 13


@dataclass(frozen=True, slots=True)
class Card:
    rank: int
    suit: str

    @classmethod
    def parse(cls, text: str) -> Self:
        if len(text) != 2 or text[0] not in RANKS or text[1] not in SUITS:
            raise ValueError(f"{text!r} is not a card: expected a rank and a suit, as in '7D'")
        return cls(RANKS.index(text[0]) + 1, text[1])

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    @property
    def is_red(self) -> bool:
        return self.suit in "DH"

    def fits_on(self, other: "Card") -> bool:
        return self.rank + 1 == other.rank and self.is_red != other.is_red


# Both kinds of deal start from this order: AC AD AH AS 2C … KS.
DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS)
