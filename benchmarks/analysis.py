"""How long a whole game takes to analyse: python -m benchmarks.analysis

Times are of the processor, so other work on the machine changes them little. With --site, they
are of the clock: from asking a real site for the page until its worker's findings have come.
"""

import argparse
import os
import sys
from contextlib import closing
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from http.client import HTTPConnection
from statistics import median
from time import perf_counter, process_time, sleep

from games.chevalet.engine import Lexicon, Match
from games.chevalet.engine.bots import QUICK_LEVELS, Outlook, choose_command
from games.chevalet.engine.french import french_words
from games.chevalet.engine.lexicon import unpack
from games.chevalet.engine.review import examine
from games.chevalet.engine.tiles import JOKER

from .arena import Player, turns
from .load.site import Mode, prepared_site

TARGET_SECONDS = 3
PATIENCE_SECONDS = 120

Game = list[Outlook]


def played(number: int, lexicon: Lexicon) -> Game:
    """Games go through every pair of levels. Weak players make the longest ones."""
    levels = (
        QUICK_LEVELS[number % len(QUICK_LEVELS)],
        QUICK_LEVELS[number // len(QUICK_LEVELS) % len(QUICK_LEVELS)],
    )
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


def in_the_engine(count: int) -> float:
    lexicon = Lexicon(french_words())
    games = [played(number, lexicon) for number in range(count)]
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
    return worst + loading


def seconds_to_findings(host: str, code: str, session: str) -> float:
    def status(part: str) -> int:
        with closing(HTTPConnection(host)) as link:
            headers = {"Cookie": f"sessionid={session}"}
            link.request("GET", f"/chevalet/analysis/{code}/{part}", headers=headers)
            response = link.getresponse()
            response.read()
        if response.status not in (HTTPStatus.OK, HTTPStatus.NO_CONTENT):
            sys.exit(f"The site answered {response.status}.")
        return response.status

    start = perf_counter()
    status("")
    while status("findings/") == HTTPStatus.NO_CONTENT:
        if perf_counter() - start > PATIENCE_SECONDS:
            sys.exit(f"No findings came within {PATIENCE_SECONDS} s.")
        sleep(0.2)
    return perf_counter() - start


def on_a_site(mode: Mode, count: int) -> float:
    with prepared_site(mode) as site:
        games = site.call("benchmarks.analysis_site:finish_games", count=1 + count)
        site.start(web_processes=1)
        host = site.webs[0].url.removeprefix("http://")
        first, *times = [seconds_to_findings(host, code, session) for code, session in games]
    print(f"A first game, which may wait for the worker to start: {first:.2f} s")
    print(f"The next {count}: median {median(times):.2f} s, worst {max(times):.2f} s")
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    return max(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=len(QUICK_LEVELS) ** 2)
    parser.add_argument("--site", type=Mode, choices=list(Mode))
    options = parser.parse_args()
    worst = on_a_site(options.site, options.games) if options.site else in_the_engine(options.games)
    is_met = worst <= TARGET_SECONDS
    print(f"{'met   ' if is_met else 'MISSED'} a whole game within {TARGET_SECONDS} s")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
