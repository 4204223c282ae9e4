"""FreeCell played at random, the same way for the same seed."""

from games.chance import shuffled
from games.freecell.engine import Move, Position
from games.freecell.engine.moves import CELLS


def after_careless_moves(position: Position, count: int, seed: str) -> Position:
    for turn in range(count):
        if moves := [move for move in position.legal_moves() if not _is_between_cells(move)]:
            position = position.play(shuffled(moves, seed, f"move {turn}")[0])
    return position


def _is_between_cells(move: Move) -> bool:
    return move.source in CELLS and move.destination in CELLS
