"""For benchmarks.generator: read a packed lexicon, and print what each step of loading costs."""

import json
import mmap
import resource
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import process_time

from games.chevalet.engine.bots.levels import AMATEURS
from games.chevalet.engine.bots.vocabulary import known_words
from games.chevalet.engine.generator.prospects import lacks_by_node
from games.chevalet.engine.lexicon import unpack


def resident_megabytes() -> float:
    if (statm := Path("/proc/self/statm")).exists():
        return int(statm.read_text().split()[1]) * mmap.PAGESIZE / 1e6
    # macOS tells only the peak, in bytes.
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def cost(step: Callable[[], object]) -> tuple[float, float]:
    megabytes, started = resident_megabytes(), process_time()
    step()
    return process_time() - started, resident_megabytes() - megabytes


def main() -> None:
    packed = sys.stdin.buffer.read()
    costs = {"Lexicon and index": cost(lambda: lacks_by_node(unpack(packed)))}
    for level, bot in AMATEURS.items():
        learn = partial(known_words, unpack(packed), bot.vocabulary)
        costs[f"Then level {level}'s vocabulary"] = cost(learn)
    costs["The whole process"] = process_time(), resident_megabytes()
    print(json.dumps(costs))


if __name__ == "__main__":
    main()
