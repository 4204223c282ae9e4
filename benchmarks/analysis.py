"""How long a whole game takes to analyse: python -m benchmarks.analysis

Times are of the processor, so other work on the machine changes them little.
"""

import argparse
import sys
from dataclasses import replace
from functools import partial
from statistics import median
from time import process_time

from games.chevalet.engine import Lexicon, Match
from games.chevalet.engine.bots import LEVELS, Outlook, choose_command
from games.chevalet.engine.french import french_words
from games.chevalet.engine.lexicon import unpack
from games.chevalet.engine.review import examine
from games.chevalet.engine.tiles import JOKER

from .arena import Player, turns

TARGET_SECONDS = 3

Game = list[Outlook]


def played(number: int, lexicon: Lexicon) -> Game:
    """Games go through every pair of levels. Weak players make the longest ones."""
    levels = LEVELS[number % len(LEVELS)], LEVELS[number // len(LEVELS) % len(LEVELS)]
    first: Player = partial(choose_command, level=levels[0])
    second: Player = partial(choose_command, level=levels[1])
    matches = turns(Match.start(f"analysis {number}"), (first, second), lexicon)
    return [Outlook.of(match) for match in matches if not match.ending]


def with_jokers_hoarded(game: Game) -> Game:
    """Return the game as if its starter had held both jokers on every turn."""
    lent = (replace(it, rack=(2 * JOKER + it.rack.lstrip(JOKER))[: len(it.rack)]) for it in game)
    return [pair[index % 2] for index, pair in enumerate(zip(lent, game, strict=True))]


def seconds_by_turn(game: Game, lexicon: Lexicon) -> list[float]:
    times = []
    for outlook in game:
        start = process_time()
        examine(outlook, lexicon)
        times.append(process_time() - start)
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=len(LEVELS) ** 2)
    lexicon = Lexicon(french_words())
    games = [played(number, lexicon) for number in range(parser.parse_args().games)]
    groups = {"As played": games, "Both jokers hoarded": list(map(with_jokers_hoarded, games))}

    print("| Games | Turns | With two jokers | A game in s: median, worst | Worst turn in s |")
    print("|---|---|---|---|---|")
    worst = 0.0
    for name, group in groups.items():
        times = [seconds_by_turn(game, lexicon) for game in group]
        totals, racks = list(map(sum, times)), [it.rack for game in group for it in game]
        worst = max(worst, *totals)
        print(
            f"| {name} | {len(racks):,} | {sum(rack.count(JOKER) == 2 for rack in racks)} "
            f"| {median(totals):.2f}, {max(totals):.2f} | {max(map(max, times)):.2f} |"
        )
    start = process_time()
    examine(games[0][0], unpack(lexicon.packed))
    loading = process_time() - start
    print(f"A worker's first analysis also loads the word list: {loading:.2f} s")
    is_met = worst + loading <= TARGET_SECONDS
    print(f"{'met   ' if is_met else 'MISSED'} a whole game within {TARGET_SECONDS} s")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
