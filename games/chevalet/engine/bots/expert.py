"""The fourth level. It weighs the tiles that it keeps and the board that it leaves."""

from ..board import Board
from ..commands import Act, Command, Exchange, Lay
from ..generator import HUNDREDTHS, best_plays
from ..generator.grid import Grid
from ..lexicon import Lexicon
from ..play import Play
from ..tiles import as_on_rack, without
from .endgame import endgame_play
from .leaves import Leaves, Weights, learned_weights
from .openings import learned_board_weights, offer
from .outlook import Outlook

# Reading a board takes time, so only a few moves get it, and only those close to the best.
CANDIDATES = 5
CLOSE = 10 * HUNDREDTHS

# A move's merit, and its play or its exchange.
Candidate = tuple[int, Play | Exchange]


def choose(outlook: Outlook, lexicon: Lexicon) -> Command:
    if not outlook.bag_size:
        play = endgame_play(outlook.board, outlook.rack, outlook.unseen, lexicon)
        return as_command(play, outlook.board)
    ranked = candidates(outlook, lexicon, learned_weights(), CANDIDATES)
    close = [(merit, move) for merit, move in ranked if merit >= ranked[0][0] - CLOSE]
    if len(close) > 1:
        close.sort(key=lambda each: offer_after(each[1], outlook, lexicon) - each[0])
    return as_command(close[0][1] if close else None, outlook.board)


def candidates(outlook: Outlook, lexicon: Lexicon, weights: Weights, count: int) -> list[Candidate]:
    """Return the best plays and the best exchange, by their score plus the tiles kept."""
    board, rack, leaves = outlook.board, outlook.rack, Leaves(weights, outlook.unseen)
    found: list[Candidate] = []
    for play in best_plays(board, rack, lexicon, count, worth=leaves.__getitem__):
        leave = without(rack, as_on_rack(board.new_tiles(play).values()))
        found.append((play.score * HUNDREDTHS + leaves[leave], play))
    if outlook.can_exchange:
        kept = leaves.best_to_keep(rack)
        found.append((leaves[kept], Exchange(without(rack, kept))))
    return sorted(found, key=lambda candidate: -candidate[0])


def as_command(move: Play | Exchange | None, board: Board) -> Command:
    return Lay.of(board.new_tiles(move)) if isinstance(move, Play) else move or Act.PASS


def offer_after(move: Play | Exchange, outlook: Outlook, lexicon: Lexicon) -> int:
    board = outlook.board.lay(move) if isinstance(move, Play) else outlook.board
    return offer(Grid(board, lexicon), outlook.unseen, learned_board_weights())
