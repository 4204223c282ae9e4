"""Write the catalogue of graded FreeCell deals: python -m scripts.grade_deals

Grades come from counts of positions, never from time, so any machine writes the same file.
"""

import argparse
import math
import textwrap
from collections import Counter
from functools import reduce
from statistics import geometric_mean

from games.freecell.engine import Position, deal, solve
from games.freecell.engine.grades import CATALOGUE, UNGRADED, Grade
from games.freecell.engine.solver import ESTIMATES
from games.freecell.engine.solver.search import Search

from .careless import after_careless_moves

DEALS = 10_000
DEALS_A_LINE = 100
MOST_POSITIONS = 1_000
EASY_EFFORT, HARD_EFFORT = 75, 220
QUICK_POSITIONS = 150
SPARE_CELLS = 2
CARELESS_OPENINGS, CARELESS_MOVES = 6, 8


def effort(position: Position) -> float:
    """Average the positions over all weightings: one of them alone may be lucky or unlucky."""
    searches = [Search(position, estimate) for estimate in ESTIMATES]
    for search in searches:
        search.run(MOST_POSITIONS)
    return geometric_mean(search.positions for search in searches)


def is_quickly_won(position: Position, *, cells_unused: int = 0) -> bool:
    searches = (Search(position, estimate, cells_unused=cells_unused) for estimate in ESTIMATES)
    return any(search.run(QUICK_POSITIONS) == "winnable" for search in searches)


def is_forgiving(position: Position) -> bool:
    """Say whether the deal survives wasted cells, and careless openings."""
    openings = (
        after_careless_moves(position, CARELESS_MOVES, f"{position} {attempt}")
        for attempt in range(CARELESS_OPENINGS)
    )
    return is_quickly_won(position, cells_unused=SPARE_CELLS) and all(map(is_quickly_won, openings))


def is_proved(position: Position) -> bool:
    return reduce(Position.play, solve(position, seconds=math.inf).moves, position).is_won


def graded(position: Position) -> Grade | None:
    if not is_proved(position):
        return None
    positions = effort(position)
    if positions >= HARD_EFFORT:
        return Grade.HARD
    return Grade.EASY if positions < EASY_EFFORT and is_forgiving(position) else Grade.MEDIUM


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=DEALS, help="grade from 1 to this number")
    grades = [graded(deal(number)) for number in range(1, parser.parse_args().deals + 1)]
    letters = "".join(grade.letter if grade else UNGRADED for grade in grades)
    lines = textwrap.wrap(letters, DEALS_A_LINE, break_on_hyphens=False)
    CATALOGUE.write_text("\n".join(lines) + "\n", encoding="ascii")
    for grade, count in Counter(grades).most_common():
        print(f"{grade or 'ungraded'}: {count}")


if __name__ == "__main__":
    main()
