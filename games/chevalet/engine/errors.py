"""One exception for each reason to refuse a turn."""


class IllegalPlay(ValueError):
    """The turn is against the rules."""

    def __str__(self) -> str:
        return str(self.__doc__).format_map(vars(self))


class UnreadableCommand(IllegalPlay):
    """This is not a command of the game."""


class GameOver(IllegalPlay):
    """The game is over."""


class OutOfTurn(IllegalPlay):
    """It is the other player's turn."""


class UnnamedJoker(IllegalPlay):
    """A joker must stand for a letter from A to Z."""


class NotALetter(IllegalPlay):
    """Only the letters A to Z can be laid."""


class NothingLaid(IllegalPlay):
    """A play lays at least one tile."""


class TooManyTiles(IllegalPlay):
    """A play lays at most a rack of tiles."""


class OffTheBoard(IllegalPlay):
    """The word leaves the board."""


class SquareTaken(IllegalPlay):
    """A square already holds another tile."""


class NotInLine(IllegalPlay):
    """The tiles must lie in one line, across or down."""


class Gap(IllegalPlay):
    """The tiles must leave no gap."""


class PartOfAWord(IllegalPlay):
    """The word must include the tiles just before and after it."""


class TooShort(IllegalPlay):
    """A word has at least two letters."""


class MissesCentre(IllegalPlay):
    """The first word must cover the centre."""


class NoContact(IllegalPlay):
    """The word must touch a tile on the board."""


class NothingToExchange(IllegalPlay):
    """An exchange gives back at least one tile."""


class TooLateToCallOff(IllegalPlay):
    """Both players have had a turn."""


class NotOnRack(IllegalPlay):
    """The rack lacks {tiles}."""

    def __init__(self, tiles: str) -> None:
        super().__init__(tiles)
        self.tiles = tiles


class UnknownWords(IllegalPlay):
    """Not in the lexicon: {words}."""

    def __init__(self, words: list[str]) -> None:
        super().__init__(words)
        self.words = words


class BagTooLow(IllegalPlay):
    """An exchange needs seven tiles in the bag, which holds {count}."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.count = count
