"""The speed of Chevalet's generator and the cost of a lexicon: python -m benchmarks.generator

It uses the reference positions if they and Debian's word list are there, or else makes its own.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

from games.chevalet.engine import Board, Lexicon, Match, Play, best_plays, find_plays
from games.chevalet.engine.french import french_words
from games.chevalet.engine.tiles import JOKER

from .arena import highest_score, turns

ROOT = Path(__file__).resolve().parents[1]
REFERENCE = Path(os.environ.get("VEILLEE_TEST_REFERENCE_DIR", ROOT.parent / "shared" / "data"))
WFRENCH = Path("/usr/share/dict/french")
OWN_GAMES = 8

Position = tuple[Board, str]
Search = Callable[[Board, str, Lexicon], list[Play]]


class Timing(NamedTuple):
    jokers: int
    every_ms: float
    best_ms: float
    is_same_score: bool


def reference_positions() -> tuple[list[Position], Lexicon]:
    entries = json.loads((REFERENCE / "positions.json").read_text(encoding="utf-8"))
    words = WFRENCH.read_text(encoding="utf-8").splitlines()
    positions = [(Board.from_rows(entry["rows"]), entry["rack"]) for entry in entries]
    return positions, Lexicon(word for word in words if word.islower())


def own_positions(lexicon: Lexicon) -> list[Position]:
    """Return the turns of a few games. Games seldom deal two jokers, so some racks are lent two."""
    positions = [
        (match.board, match.racks[match.to_move])
        for game in range(OWN_GAMES)
        for match in turns(Match.start(f"speed:{game}"), (highest_score, highest_score), lexicon)
        if not match.ending
    ]
    lent = [(board, rack.replace(JOKER, "")[:5] + JOKER * 2) for board, rack in positions[::8]]
    return positions + lent


def timed(search: Search, position: Position, lexicon: Lexicon) -> tuple[float, int | None]:
    started = process_time()
    plays = search(*position, lexicon)
    return (process_time() - started) * 1000, max((play.score for play in plays), default=None)


def measure(position: Position, lexicon: Lexicon, repeats: int) -> Timing:
    """Time both searches in turn, and keep the quickest run of each. Neither caches positions."""
    runs = [
        (timed(find_plays, position, lexicon), timed(best_plays, position, lexicon))
        for _ in range(repeats)
    ]
    (every_ms, every_score), (best_ms, best_score) = map(min, zip(*runs, strict=True))
    return Timing(position[1].count(JOKER), every_ms, best_ms, every_score == best_score)


def speed_up(timings: list[Timing]) -> float:
    return sum(each.every_ms for each in timings) / sum(each.best_ms for each in timings)


def print_table(groups: dict[str, list[Timing]]) -> None:
    print("| Racks | Positions | `find_plays` | `best_plays` | In total | By position |")
    print("|---|---|---|---|---|---|")
    for name, timings in groups.items():
        every, best = [t.every_ms for t in timings], [t.best_ms for t in timings]
        ratios = [t.every_ms / t.best_ms for t in timings]
        print(
            f"| {name} | {len(timings)} | {median(every):.1f}, {max(every):.0f} "
            f"| {median(best):.1f}, {max(best):.0f} | {speed_up(timings):.1f}× "
            f"| {median(ratios):.1f}×, {min(ratios):.1f}× |"
        )
    print("Times are milliseconds of processor. Pairs are the median, then the worst.")


def loading_costs(lexicon: Lexicon) -> dict[str, list[float]]:
    """Measure in a new process, where no memory is left over from anything else."""
    command = [sys.executable, "-m", "benchmarks.loading"]
    done = subprocess.run(command, input=lexicon.packed, capture_output=True, check=True, cwd=ROOT)
    costs: dict[str, list[float]] = json.loads(done.stdout)
    for step, (seconds, megabytes) in costs.items():
        print(f"{step}: {seconds:.2f} s, {megabytes:.0f} MB")
    return costs


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure Chevalet's generator.")
    parser.add_argument("--repeats", type=int, default=3)
    repeats = max(1, parser.parse_args().repeats)
    default_list = Lexicon(french_words())
    if (REFERENCE / "positions.json").exists() and WFRENCH.exists():
        source, (positions, lexicon) = "reference", reference_positions()
    else:
        source, positions, lexicon = "self-made", own_positions(default_list), default_list
    print(f"{len(positions)} {source} positions, {len(lexicon):,} words")
    best_plays(Board.empty(), "AEINRS?", lexicon)  # Builds the index, which loading counts.
    timings = [measure(position, lexicon, repeats) for position in positions]
    groups = {
        "No joker": [each for each in timings if not each.jokers],
        "One joker": [each for each in timings if each.jokers == 1],
        "Two jokers": [each for each in timings if each.jokers == 2],
        "Any joker": [each for each in timings if each.jokers],
        "All": timings,
    }
    print_table(groups)
    print(f"The default list, {len(default_list):,} words")
    seconds, megabytes = loading_costs(default_list)["Lexicon and index"]
    targets = {
        "the same best score everywhere": all(each.is_same_score for each in timings),
        "3× faster on racks with a joker": speed_up(groups["Any joker"]) >= 3,
        "no slower on the others": speed_up(groups["No joker"]) >= 1,
        "2 ms at the median": median(each.best_ms for each in timings) <= 2,
        "100 ms at worst": max(each.best_ms for each in timings) <= 100,
        "a lexicon loads in under 0.3 s": seconds < 0.3,
        "a lexicon takes under 60 MB": megabytes < 60,
    }
    for target, is_met in targets.items():
        print(f"{'met   ' if is_met else 'MISSED'} {target}")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
