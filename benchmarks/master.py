"""Level 5 against level 4: python -m benchmarks.master RESULTS_FILE

Every bag is played twice, with the sides swapped. It takes hours, so each bag's result is added
to a file, and a run that was stopped goes on from there.
"""

import argparse
import json
import multiprocessing
import os
from functools import cache, partial
from pathlib import Path
from statistics import fmean, median, quantiles
from time import process_time
from typing import Any

from games.chevalet.engine import Lexicon, Match
from games.chevalet.engine.bots import EXPERT, MASTER, Outlook, choose_command
from games.chevalet.engine.commands import Command
from games.chevalet.engine.french import french_words

from .arena import Player, turns
from .bots import margin

TARGET = 0.55


@cache
def default_list() -> Lexicon:
    return Lexicon(french_words())


def play_both_sides(seed: str) -> dict[str, Any]:
    seconds, leads = [], []

    def master(outlook: Outlook, lexicon: Lexicon) -> Command:
        started = process_time()
        command = choose_command(outlook, lexicon, MASTER)
        seconds.append(round(process_time() - started, 2))
        return command

    expert: Player = partial(choose_command, level=EXPERT)
    for seat, players in enumerate([(master, expert), (expert, master)]):
        # A seat draws the same tiles in both games, so more of the luck cancels out.
        *_, match = turns(Match.start(seed, two_ended=True), players, default_list())
        leads.append(match.scores[seat] - match.scores[1 - seat])
    return {"seed": seed, "leads": leads, "seconds": seconds}


def read(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def report(bags: list[dict[str, Any]]) -> bool:
    leads = [lead for bag in bags for lead in bag["leads"]]
    seconds = [each for bag in bags for each in bag["seconds"]]
    wins = [lead > 0 for lead in leads]
    is_met = fmean(wins) >= TARGET
    print(
        f"{len(leads)} games: {TARGET:.0%} won, {'met' if is_met else 'MISSED'}\n"
        f"  won {sum(wins)} ({fmean(wins):.1%} ± {margin(wins):.1%}), drew {leads.count(0)}\n"
        f"  mean lead {fmean(leads):.1f} ± {margin(tuple(leads)):.1f}\n"
        f"  a move: {median(seconds):.2f} s at the median, "
        f"{quantiles(seconds, n=10)[-1]:.2f} s for one in ten, {max(seconds):.2f} s at worst"
    )
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure level 5 against level 4.")
    parser.add_argument("results", type=Path, help="a line of JSON for each bag")
    parser.add_argument("--games", type=int, default=2000, help="in all, at least 4")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    parser.add_argument("--seed", default="benchmark", help="names the series of bags")
    options = parser.parse_args()
    done = {bag["seed"] for bag in read(options.results)}
    seeds = [f"{options.seed}:{bag}" for bag in range(max(2, options.games // 2))]
    with multiprocessing.Pool(options.processes) as pool, options.results.open("a") as file:
        for bag in pool.imap(play_both_sides, [seed for seed in seeds if seed not in done]):
            print(json.dumps(bag), file=file, flush=True)
    return 0 if report(read(options.results)) else 1


if __name__ == "__main__":
    raise SystemExit(main())
