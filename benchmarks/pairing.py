"""How long pairing a round takes: python -m benchmarks.pairing"""

import random
import sys
from statistics import median
from time import process_time

from championship.club.pairing import pair
from championship.club.standings import Pairing

# Players and rounds. The last is the longest all-play-all that a meeting can plan.
FIELDS = ((20, 4), (200, 12), (201, 12), (64, 63))


def played(table: Pairing, dice: random.Random) -> Pairing:
    difference = dice.choice((-1, 1)) * dice.randint(1, 200)
    return table._replace(share=float(difference > 0), difference=difference)


def seconds_by_round(players: int, planned: int) -> list[float]:
    dice, rounds, seconds = random.Random(players), list[list[Pairing]](), []
    for _ in range(planned):
        started = process_time()
        tables = pair(range(players), rounds, planned)
        seconds.append(process_time() - started)
        rounds.append([played(table, dice) for table in tables])
    return seconds


def main() -> int:
    timings = {field: seconds_by_round(*field) for field in FIELDS}
    print("| Players | Rounds | Median | Worst |")
    print("|---|---|---|---|")
    for (players, planned), seconds in timings.items():
        print(f"| {players} | {planned} | {median(seconds):.2f} | {max(seconds):.2f} |")
    print("Times are seconds of processor for a round. The very first loads networkx.")
    is_met = max(map(max, timings.values())) <= 2
    print(f"{'met   ' if is_met else 'MISSED'} 2 s at worst")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
