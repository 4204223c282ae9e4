"""The speed of the search box and the cost of its index: python -m benchmarks.search"""

import random
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from statistics import median
from time import process_time

from games.chevalet.engine import FRENCH, Lexicon
from games.chevalet.engine.finder import Finder, Found
from games.chevalet.engine.french import french_words
from games.chevalet.engine.likelihood import likeliest_first
from games.chevalet.engine.tiles import JOKER

SAMPLES, PAGE = 200, 240
LETTERS = FRENCH.tiles.replace(JOKER, "")
HARD_PATTERNS = ("*", "?" * 15, "*A*E*I*", "*E" * 15 + "*", "*?" * 15 + "*", "*E*S*W*K")


def milliseconds(work: Callable[[], object]) -> float:
    started = process_time()
    work()
    return 1000 * (process_time() - started)


def last_page(found: Found) -> list[str]:
    return found[-PAGE:]


def search_rack(finder: Finder, tiles: str) -> None:
    """All that the page asks about a rack."""
    for search in (finder.anagrams, finder.matching, finder.plus_one, finder.shorter):
        last_page(search(tiles))


def search_pattern(finder: Finder, pattern: str) -> None:
    last_page(finder.matching(pattern))


def racks(size: int, jokers: int) -> Iterator[str]:
    for _ in range(SAMPLES):
        yield "".join(random.sample(LETTERS, size - jokers)) + JOKER * jokers


def patterns() -> Iterator[str]:
    yield from HARD_PATTERNS
    for _ in range(SAMPLES):
        signs = random.choices(LETTERS + JOKER * 50, k=random.randint(1, 15))
        yield "".join(f"*{sign}" for sign in signs) + "*"


def report_index(lexicon: Lexicon) -> Finder:
    pauses = [process_time()]
    Finder(lexicon, pause=lambda: pauses.append(process_time()))
    pauses.append(process_time())
    longest = max(after - before for before, after in pairwise(pauses))
    print(f"Index: {pauses[-1] - pauses[0]:.2f} s, at most {1000 * longest:.0f} ms between pauses")
    tracemalloc.start()
    finder = Finder(lexicon)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(f"Its memory: {kept / 1e6:.1f} MB, and {peak / 1e6:.1f} MB while it is built")
    return finder


def report_order(finder: Finder, length: int) -> None:
    started = process_time()
    order = likeliest_first(finder.matching(JOKER * length))
    print(f"Ordering {len(order):,} racks of {length} letters: {process_time() - started:.2f} s")


def main() -> None:
    random.seed(0)
    lexicon = Lexicon(french_words())
    print(f"{len(lexicon):,} words")
    finder = report_index(lexicon)
    for length in (7, 8):
        report_order(finder, length)
    trials = {
        f"{size} tiles, {jokers} jokers": (search_rack, racks(size, jokers))
        for size, jokers in ((7, 0), (7, 2), (15, 2), (15, 7))
    } | {"Patterns with many stars": (search_pattern, patterns())}
    for name, (search, texts) in trials.items():
        times = [milliseconds(partial(search, finder, text)) for text in texts]
        print(f"{name}: {median(times):.1f} ms at the median, {max(times):.1f} ms at worst")


if __name__ == "__main__":
    main()
