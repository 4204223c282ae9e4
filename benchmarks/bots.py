"""Levels 1 to 4 against a bot that always takes the highest score: python -m benchmarks.bots

Every bag is played twice, with the sides swapped. Training never uses these seeds.
"""

import argparse
import sys
from collections import Counter
from statistics import fmean, median, stdev
from time import process_time

from games.chevalet.engine import Lexicon, Match
from games.chevalet.engine.bots import QUICK_LEVELS, Outlook, choose_command
from games.chevalet.engine.commands import Command
from games.chevalet.engine.french import french_words

from .arena import highest_score, turns

MEAN_SCORES = {1: 200, 2: 290, 3: 370}
TOLERANCE = 15
TOP_WINS = 0.67
GAMES = {1: 400, 2: 400, 3: 400, 4: 4000}


class Contender:
    """A level, with a record of its moves and results."""

    def __init__(self, level: int) -> None:
        self.level = level
        self.seconds: list[float] = []
        self.kinds: Counter[str] = Counter()
        self.results: list[tuple[int, int]] = []

    def __call__(self, outlook: Outlook, lexicon: Lexicon) -> Command:
        started = process_time()
        command = choose_command(outlook, lexicon, self.level)
        self.seconds.append(process_time() - started)
        self.kinds[str(command).split()[0]] += 1
        return command

    def play_both_sides(self, seed: str, lexicon: Lexicon) -> None:
        *_, match = turns(Match.start(seed), (self, highest_score), lexicon)
        self.results.append(match.scores)
        *_, match = turns(Match.start(seed), (highest_score, self), lexicon)
        self.results.append((match.scores[1], match.scores[0]))

    def report(self) -> bool:
        """Print the figures, and tell whether they meet the target."""
        games = len(self.results)
        own, other = zip(*self.results, strict=True)
        wins = [mine > theirs for mine, theirs in self.results]
        draws = sum(mine == theirs for mine, theirs in self.results)
        if self.level in MEAN_SCORES:
            target = f"a mean of {MEAN_SCORES[self.level]} ± {TOLERANCE}"
            is_met = abs(fmean(own) - MEAN_SCORES[self.level]) <= TOLERANCE
        else:
            target, is_met = f"{TOP_WINS:.0%} won", fmean(wins) >= TOP_WINS
        print(
            f"Level {self.level}, {games} games: {target}, {'met' if is_met else 'MISSED'}\n"
            f"  mean score {fmean(own):.1f} ± {margin(own):.1f}, against {fmean(other):.1f}\n"
            f"  won {sum(wins)} ({fmean(wins):.1%} ± {margin(wins):.1%}), drew {draws}\n"
            f"  a game: {self.kinds['exchange'] / games:.2f} exchanges, "
            f"{self.kinds['pass'] / games:.2f} passes\n"
            f"  a move: {median(self.seconds) * 1000:.1f} ms at the median, "
            f"{max(self.seconds) * 1000:.0f} ms at worst",
            flush=True,
        )
        return is_met


def margin(results: list[bool] | tuple[int, ...]) -> float:
    """Return the 95% margin of the mean. The two games of a bag are not independent."""
    by_bag = [(first + second) / 2 for first, second in zip(*[iter(results)] * 2, strict=True)]
    return float(1.96 * stdev(by_bag) / len(by_bag) ** 0.5)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the bots' levels.")
    parser.add_argument("--levels", type=int, nargs="+", choices=QUICK_LEVELS, default=QUICK_LEVELS)
    parser.add_argument("--games", type=int, help="for each level, at least 4")
    parser.add_argument("--seed", default="benchmark", help="names the series of bags")
    options = parser.parse_args()
    lexicon, verdicts = Lexicon(french_words()), []
    print(f"The default list: {len(lexicon):,} words. Times are processor time.", flush=True)
    for level in options.levels:
        contender = Contender(level)
        for bag in range(max(2, (options.games or GAMES[level]) // 2)):
            contender.play_both_sides(f"{options.seed}:{bag}", lexicon)
        verdicts.append(contender.report())
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
