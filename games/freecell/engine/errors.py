"""One exception for each reason to refuse a move."""

from .cards import Card


class IllegalMove(ValueError):
    """The move is against the rules."""

    def __str__(self) -> str:
        return str(self.__doc__).format_map(vars(self))


class UnreadableMove(IllegalMove):
    """A move is a source, a destination and an optional count, as in '7a' or '72v3'."""


class GameOver(IllegalMove):
    """The game is over."""


class NoSuchMoment(IllegalMove):
    """The game has not gone that far."""


class NothingToMove(IllegalMove):
    """There is no card there."""


class SamePile(IllegalMove):
    """The card is already there."""


class FoundationIsFinal(IllegalMove):
    """A card on a foundation never comes back."""


class CellTaken(IllegalMove):
    """That cell already holds a card."""


class OneCardOnly(IllegalMove):
    """A cell or a foundation takes one free card at a time."""


class NotARun(IllegalMove):
    """Only cards that descend in alternating colours move together."""


class NotNextOnFoundation(IllegalMove):
    """The foundation waits for {awaited}, not {card}."""

    def __init__(self, card: Card, awaited: Card) -> None:
        super().__init__(card, awaited)
        self.card, self.awaited = card, awaited


class DoesNotFit(IllegalMove):
    """{card} does not go on {onto}."""

    def __init__(self, card: Card, onto: Card) -> None:
        super().__init__(card, onto)
        self.card, self.onto = card, onto


class RunTooLong(IllegalMove):
    """There is room to move {limit} cards, not {length}."""

    def __init__(self, length: int, limit: int) -> None:
        super().__init__(length, limit)
        self.length, self.limit = length, limit
