"""Playing on from a move, with one guess at the other rack and at the bag's order."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from games.chance import shuffled

from ..board import Board
from ..commands import Exchange
from ..generator import HUNDREDTHS
from ..generator.grid import Grid
from ..generator.search import Search
from ..lexicon import Lexicon
from ..play import Play
from ..tiles import JOKER, RACK_SIZE, as_on_rack, without
from .leaves import Leaves, learned_weights
from .outlook import Outlook

# What a turn counts for, by the jokers on its rack. It follows the time that its search takes.
TURN_WORK = (1, 4, 8)
# With the bag empty, tiles kept cost this besides their value: the other gets another turn.
NOT_OUT = 10


class Deal(NamedTuple):
    other_rack: str
    bag: str


class Turn(NamedTuple):
    """A turn's outcome, before its player draws."""

    board: Board
    score: int
    leave: str
    given_back: str = ""


def likely_deals(outlook: Outlook) -> Iterator[Deal]:
    """The other player kept their better tiles, so of two racks they get the better."""
    rating = learned_weights().rating
    for number in count():
        tiles = "".join(shuffled(outlook.unseen, outlook.whim, f"deal:{number}"))
        deals = (Deal(*_refilled("", order)) for order in (tiles, tiles[::-1]))
        yield max(deals, key=lambda deal: rating(deal.other_rack))


class Futures:
    """In these, both sides play for their score and the tiles that they keep."""

    def __init__(self, outlook: Outlook, lexicon: Lexicon) -> None:
        self.outlook, self.lexicon, self.work_done = outlook, lexicon, 0
        self.leaves = Leaves(learned_weights(), outlook.unseen)
        self.grids: dict[tuple[str, ...], Grid] = {}

    def first_turn(self, move: Play | Exchange) -> Turn:
        board, rack = self.outlook.board, self.outlook.rack
        if isinstance(move, Exchange):
            turn = Turn(board, 0, without(rack, move.tiles), move.tiles)
        else:
            turn = _laid(board, rack, move)
        self.grids[turn.board.rows] = Grid(turn.board, self.lexicon)
        return turn

    def over_two_turns(self, first: Turn, deal: Deal) -> int:
        """Return, in hundredths, the first turn's merit, less the reply's, plus the next one's."""
        # A joker that is drawn tells as much about the board as an E, at four times the work.
        other_rack, bag = (tiles.replace(JOKER, "E") for tiles in deal)
        reply = self._turn(first.board, "".join(sorted(other_rack)), self.leaves.__getitem__)
        rack, _bag = _refilled(first.leave, bag)
        second = self._turn(reply.board, rack, self.leaves.__getitem__)
        # The first turn's merit counts the mean rack already, so this rack's luck comes off.
        surprise = self._merit(second) - self.leaves.weights.rating(rack)
        return self._merit(first) - self._merit(reply) + surprise

    def final_lead(self, first: Turn, deal: Deal) -> int:
        """Return the mover's lead, in points, at the end of the game."""
        board, value = first.board, first.board.tile_set.value
        rack, bag = _refilled(first.leave, deal.bag)
        racks, scores = [rack, deal.other_rack], [self.outlook.lead + first.score, 0]
        seat, passes, bag = 1, 0, bag + first.given_back
        while all(racks) and passes < len(racks):
            turn = self._turn(board, racks[seat], self.leaves.__getitem__ if bag else self._burden)
            passes = passes + 1 if turn.board is board else 0
            racks[seat], bag = _refilled(turn.leave, bag)
            scores[seat] += turn.score
            board, seat = turn.board, 1 - seat
        return scores[0] - value(racks[0]) - scores[1] + value(racks[1])

    def _turn(self, board: Board, rack: str, worth: Callable[[str], int]) -> Turn:
        self.work_done += TURN_WORK[rack.count(JOKER)]
        search = Search(self.grids.get(board.rows) or Grid(board, self.lexicon), rack, 1, worth)
        search.run()
        if not search.podium:
            return Turn(board, 0, rack)
        return _laid(board, rack, Play(*search.podium[0][1:]))

    def _merit(self, turn: Turn) -> int:
        return turn.score * HUNDREDTHS + self.leaves[turn.leave]

    def _burden(self, leave: str) -> int:
        return -HUNDREDTHS * (NOT_OUT + self.outlook.board.tile_set.value(leave)) if leave else 0


def _laid(board: Board, rack: str, play: Play) -> Turn:
    """The generator's plays are legal, so the board need not check them."""
    pairs = zip(play.squares, play.word, strict=True)
    tiles = {square: letter for square, letter in pairs if not board.tile_at(square)}
    return Turn(board.with_tiles(tiles), play.score, without(rack, as_on_rack(tiles.values())))


def _refilled(leave: str, bag: str) -> tuple[str, str]:
    """Return the sorted rack, and what is left of the bag."""
    wanted = RACK_SIZE - len(leave)
    return "".join(sorted(leave + bag[:wanted])), bag[wanted:]
