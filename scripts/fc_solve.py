"""Ask fc-solve, the solver that ours is tested and timed against."""

import re
import subprocess
import time
from itertools import pairwise
from pathlib import Path

from games.freecell.engine import Position
from games.freecell.engine.cards import RANKS, SUITS
from games.freecell.engine.solver import Verdict

LOOKING_GLASS = ("--load-config", "looking-glass")
EVERY_MOVE = ("--method", "soft-dfs", "--tests-order", "01ABCDE")
MOST_ITERATIONS = 1_000_000

VERDICTS: dict[str, Verdict] = {
    "This game is solveable.": "winnable",
    "I could not solve this game.": "lost",
    "Iterations count exceeded.": "unsure",
}


def board(position: Position) -> str:
    homes = zip(SUITS, position.foundations, strict=True)
    lines = [
        "Foundations: " + " ".join(f"{suit}-{('0' + RANKS)[rank]}" for suit, rank in homes),
        "Freecells: " + " ".join(str(card or "-") for card in position.cells),
        *(": " + " ".join(map(str, column)) for column in position.columns),
    ]
    return "\n".join(lines) + "\n"


def verdict(program: Path, position: Position) -> Verdict:
    """Its longer runs change no verdict, since any run can also move a card at a time."""
    quick = _ask(program, position, LOOKING_GLASS)
    # The preset leaves some moves out, so now and then it calls a winnable position lost.
    return _ask(program, position, EVERY_MOVE) if quick == "lost" else quick


def _ask(program: Path, position: Position, method: tuple[str, ...]) -> Verdict:
    # Without -sel, a search that gave up prints the same words as a lost game.
    options = ("-sel", "--max-iters", str(MOST_ITERATIONS), "--display-moves")
    command = [str(program), *method, *options]
    answer = subprocess.run(command, input=board(position), capture_output=True, text=True)
    for words, found in VERDICTS.items():
        if words in answer.stdout:
            return found
    raise RuntimeError(f"fc-solve gave no verdict on {position}: {answer.stdout}{answer.stderr}")


def seconds_as_a_command(program: Path, position: Position) -> float:
    """Time one deal as a shell user would: start-up and printing included."""
    start = time.perf_counter()
    _ask(program, position, LOOKING_GLASS)
    return time.perf_counter() - start


def seconds_searching(program: Path, numbers: range) -> list[float]:
    """Time each deal by the clock of fc-solve's range solver, which starts once for them all."""
    range_solver = program.with_name("freecell-solver-range-parallel-solve")
    # The deal before the range bears the cost of setting up, and is left out.
    bounds = map(str, (numbers[0] - 1, numbers[-1], 1))
    command = [str(range_solver), *bounds, *LOOKING_GLASS]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    ends = map(float, re.findall(r"Reached Board No. \d+ at ([\d.]+)", output))
    return [later - earlier for earlier, later in pairwise(ends)]
