from abc import ABC, abstractmethod

from accounts.models import Player
from championship.models import Round
from games.models import Game


class Board(ABC):
    """What a kind of game gives the championship."""

    # For staff's flags. With fewer decisions, honest players may well coincide, or be quick.
    least_decisions: int
    least_seconds_a_decision: float
    # If a win is worth many times any other game, the chart puts all lower scores in one band.
    least_winning_score: int | None = None

    @abstractmethod
    def qualify(self, seed: str) -> list[str] | None:
        """Return None if the seed's board will not do; else a solution, if the game has any."""

    @abstractmethod
    def start_game(self, player: Player, round_: Round, *, is_practice: bool) -> Game:
        """Start an attempt, sealed until the round closes, or a training game on its board."""

    @abstractmethod
    def layout(self, seed: str) -> list[str]:
        """Return the board as the published method prints it, a line at a time."""

    def round_fields(self) -> dict[str, object]:
        """Return what a round fixes as it opens, besides its seed and its terms."""
        return {}

    def decision(self, command: str) -> str | None:
        """Return what two copies of one solution would share of a move, if anything."""
        return command
