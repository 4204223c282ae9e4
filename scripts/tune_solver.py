"""Tune the FreeCell solver's weightings: python -m scripts.tune_solver

It prints weightings for games/freecell/engine/solver/weightings.py. It counts positions, never
time, so a run gives the same weights on any machine.
"""

import argparse
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from statistics import fmean, stdev

from games.freecell.engine import Position, deal
from games.freecell.engine.moves import FOUNDATION
from games.freecell.engine.solver.estimate import Estimate, Weights
from games.freecell.engine.solver.search import Search
from games.freecell.engine.solver.weightings import WEIGHTINGS

# Apart from the graded deals and from the benchmark's.
TUNING_NUMBERS = range(100_001, 200_001)
CANDIDATES, SURVIVORS = 32, 8
# One move less in a solution is worth 2% more work.
LOSS_A_MOVE = 0.02
MOVES_IF_UNSOLVED = 80
# The share of a weight's spread that survives a generation, whatever the survivors agree on.
INERTIA = 0.75


def loss(weights: Weights, deals: Sequence[Position], most_positions: int) -> float:
    estimate, losses = Estimate(weights), []
    for position in deals:
        search, moves = Search(position, estimate), MOVES_IF_UNSOLVED
        if search.run(most_positions) == "winnable":
            moves = sum(move.destination != FOUNDATION for move in search.moves())
        losses.append(math.log(search.work) + LOSS_A_MOVE * moves)
    return fmean(losses)


def generations(
    start: Weights, pool: Sequence[Position], sample: int, most_positions: int, spread: float
) -> Iterator[tuple[Weights, float]]:
    """Draw weightings around a mean, move the mean to the best of them, and begin again."""
    chance = random.Random(0)  # noqa: S311
    means = [float(weight) for weight in astuple(start)]
    spreads = [spread * (abs(weight) + 10) for weight in astuple(start)]
    while True:
        deals = chance.sample(pool, min(sample, len(pool)))
        candidates = [[*map(round, map(chance.gauss, means, spreads))] for _ in range(CANDIDATES)]
        ranking = sorted((loss(Weights(*each), deals, most_positions), each) for each in candidates)
        survivors = list(zip(*(weights for _, weights in ranking[:SURVIVORS]), strict=True))
        means = [fmean(values) for values in survivors]
        spreads = [
            INERTIA * old + (1 - INERTIA) * stdev(values)
            for old, values in zip(spreads, survivors, strict=True)
        ]
        yield Weights(*map(round, means)), ranking[CANDIDATES // 2][0]


def resists(position: Position, estimates: Sequence[Estimate], most_positions: int) -> bool:
    return all(Search(position, each).run(most_positions) == "unsure" for each in estimates)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--after", type=int, default=0, help="tune on deals that resist this many weightings")
    add("--deals", type=int, default=5_000, help="how many deals to look at")
    add("--sample", type=int, default=80, help="deals for each generation")
    add("--positions", type=int, default=400, help="where a search gives up")
    add("--generations", type=int, default=20)
    add("--spread", type=float, default=0.4, help="how far from the present weights to look")
    options = parser.parse_args()

    earlier = [Estimate(weights) for weights in WEIGHTINGS[: options.after]]
    deals = map(deal, TUNING_NUMBERS[: options.deals])
    pool = [position for position in deals if resists(position, earlier, options.positions)]
    print(f"Tuning on {len(pool)} deals")
    start = WEIGHTINGS[min(options.after, len(WEIGHTINGS) - 1)]
    tuned = generations(start, pool, options.sample, options.positions, options.spread)
    for _ in range(options.generations):
        weights, median_loss = next(tuned)
        print(f"{median_loss:.3f} Weights{astuple(weights)}", flush=True)


if __name__ == "__main__":
    main()
