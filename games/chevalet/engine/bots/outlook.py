from dataclasses import dataclass
from typing import Self

from games.chance import derive

from ..board import Board
from ..match import Match
from ..tiles import RACK_SIZE


@dataclass(frozen=True, slots=True)
class Outlook:
    """All that the seat to move may know: neither the other rack nor the bag's order."""

    board: Board
    rack: str
    # The bag and the other rack, sorted together, as anyone can count them from the board.
    unseen: str
    bag_size: int
    # The bot's source of randomness. It is derived from the seed, and does not reveal it.
    whim: str
    # The mover's score less the other's.
    lead: int = 0

    @classmethod
    def of(cls, match: Match) -> Self:
        seat, other, bag = match.to_move, 1 - match.to_move, match.bag
        return cls(
            board=match.board,
            rack="".join(sorted(match.racks[seat])),
            unseen="".join(sorted(bag.tiles + bag.reserve + match.racks[other])),
            bag_size=len(bag),
            whim=derive(bag.seed, f"bot:{match.turns}"),
            lead=match.scores[seat] - match.scores[other],
        )

    @property
    def can_exchange(self) -> bool:
        return self.bag_size >= RACK_SIZE
