"""The FreeCell solver beside fc-solve: python -m benchmarks.solver [part ...]

The parts are deals, midgame, famous, memory and grades. A missed target is printed as missed, and
makes the exit status 1.
"""

import argparse
import math
import random
import resource
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from statistics import median
from typing import NamedTuple

from games.freecell.engine import Position, Result, deal, solve
from games.freecell.engine.grades import Grade, grade_of
from games.freecell.engine.moves import FOUNDATION
from games.freecell.engine.solver import ESTIMATES, MOST_POSITIONS
from games.freecell.engine.solver.search import Search
from scripts import fc_solve
from scripts.careless import after_careless_moves
from scripts.grade_deals import CARELESS_MOVES, DEALS
from scripts.tools import FC_SOLVE

from .midgame import midgame_positions

# No weighting was tuned or chosen on these.
UNSEEN_NUMBERS = range(700_001, 701_001)
# The two solvers take turns, so that a busy machine slows both alike.
DEALS_A_TURN = 25
SECONDS = 0.8
LEAST_SOLVED, MOST_TIMES_SLOWER = 0.995, 5
MIDGAME_POSITIONS = 1_000
FAMOUS_NUMBERS = (617, 1941, 11982, 57148)
DEALS_A_GRADE = 400


class Timed(NamedTuple):
    result: Result
    wall: float
    cpu: float


def timed(position: Position, seconds: float = SECONDS) -> Timed:
    wall, cpu = time.perf_counter(), time.process_time()
    result = solve(position, seconds=seconds)
    timing = Timed(result, time.perf_counter() - wall, time.process_time() - cpu)
    if result.verdict == "winnable" and not reduce(Position.play, result.moves, position).is_won:
        sys.exit(f"The solution does not win {position}")
    return timing


def print_times(name: str, seconds: Sequence[float]) -> None:
    ms = sorted(1000 * each for each in seconds)
    spread = f"90% {ms[len(ms) * 90 // 100]:.2f}, 99% {ms[len(ms) * 99 // 100]:.1f}"
    print(f"  {name:<28} median {median(ms):.2f} ms, {spread}, most {ms[-1]:.0f}")


def target(claim: str, is_met: bool) -> bool:
    print(f"  {claim}: {'met' if is_met else 'MISSED'}")
    return is_met


def counted_moves(result: Result) -> int:
    return sum(move.destination != FOUNDATION for move in result.moves)


def deals(program: Path) -> bool:
    ours: list[Timed] = []
    searching: list[float] = []
    commands: list[float] = []
    for first in range(0, len(UNSEEN_NUMBERS), DEALS_A_TURN):
        numbers = UNSEEN_NUMBERS[first : first + DEALS_A_TURN]
        ours += [timed(deal(number)) for number in numbers]
        searching += fc_solve.seconds_searching(program, numbers)
        commands += [fc_solve.seconds_as_a_command(program, deal(number)) for number in numbers]
    print_times("ours, wall", [each.wall for each in ours])
    print_times("ours, CPU", [each.cpu for each in ours])
    print_times("fc-solve, search alone", searching)
    print_times("fc-solve, as a command", commands)
    wins = [each for each in ours if each.result.verdict == "winnable" and each.wall <= SECONDS]
    lengths = [counted_moves(each.result) for each in wins]
    print(f"  moves, foundations aside: median {median(lengths):.0f}, most {max(lengths)}")
    our_median = median(each.wall for each in ours)
    print(f"  {our_median / median(commands):.1f}× the command's median")
    ratio = our_median / median(searching)
    is_sure = target(f"{len(wins)} of {len(ours)} solved", len(wins) >= LEAST_SOLVED * len(ours))
    return target(f"{ratio:.1f}× the search's median", ratio <= MOST_TIMES_SLOWER) and is_sure


def midgame(program: Path) -> bool:
    positions = list(midgame_positions(MIDGAME_POSITIONS))
    ours = [timed(position) for position in positions]
    theirs = [fc_solve.verdict(program, position) for position in positions]
    pairs = Counter(zip((each.result.verdict for each in ours), theirs, strict=True))
    for (our_verdict, their_verdict), count in pairs.most_common():
        print(f"  ours {our_verdict}, fc-solve {their_verdict}: {count}")
    for verdict in ("winnable", "lost"):
        found = [each for each in ours if each.result.verdict == verdict]
        print_times(f"{verdict}, wall", [each.wall for each in found])
        print_times(f"{verdict}, CPU", [each.cpu for each in found])
    contradictions = pairs["lost", "winnable"] + pairs["winnable", "lost"]
    return target(f"{contradictions} contradictions", not contradictions)


def famous(_program: Path) -> bool:
    for number in FAMOUS_NUMBERS:
        result, wall, cpu = timed(deal(number), math.inf)
        print(f"  deal {number}: {result.verdict} in {wall:.2f} s (CPU {cpu:.2f} s)")
    return True


def memory(_program: Path) -> bool:
    """Give every weighting a long try at a deal that takes some of them to the cap."""
    position = deal(FAMOUS_NUMBERS[-1])
    for estimate in ESTIMATES[1:]:
        search = Search(position, estimate)
        search.run(MOST_POSITIONS)
        kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # bytes on macOS
        print(f"  {search.positions} positions: the process has peaked at {kilobytes // 1000} MB")
    return True


def grades(program: Path) -> bool:
    """Count the games that careless openings lose: new openings, with fc-solve as the judge."""
    chance = random.Random(0)
    for grade in Grade:
        numbers = [number for number in range(1, DEALS + 1) if grade_of(number) is grade]
        games = [
            after_careless_moves(deal(number), CARELESS_MOVES, f"benchmark {number}")
            for number in chance.sample(numbers, DEALS_A_GRADE)
        ]
        lost = sum(fc_solve.verdict(program, game) == "lost" for game in games) / len(games)
        print(f"  {grade}: {len(numbers)} deals, {lost:.0%} lost after {CARELESS_MOVES} at random")
    return True


PARTS: dict[str, Callable[[Path], bool]] = {
    part.__name__: part for part in (deals, midgame, famous, memory, grades)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help="all of them by default")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    program = FC_SOLVE.find() or sys.exit(FC_SOLVE.absence)
    are_met = []
    for name in names:
        print(name, flush=True)
        are_met.append(PARTS[name](program))
    sys.exit(not all(are_met))


if __name__ == "__main__":
    main()
