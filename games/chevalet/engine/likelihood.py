"""How likely a rack is to come out of the full French bag.

>>> round(1 / chance_of("AEINRST"))
13194
>>> likeliest_first(["KIWI", "RATE", "TARE", "LUNE"])
['AERT', 'ELNU', 'IIKW']
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import comb, prod

from .tiles import FRENCH

_IN_THE_BAG = Counter(FRENCH.tiles)


def rack_of(word: str) -> str:
    return "".join(sorted(word))


def chance_of(rack: str) -> float:
    """Return the chance of drawing exactly these tiles: 0 if the bag has too few of one."""
    ways = prod(comb(_IN_THE_BAG[tile], rack.count(tile)) for tile in set(rack))
    return ways / comb(len(FRENCH.tiles), len(rack))


def likeliest_first(words: Iterable[str]) -> list[str]:
    """Return the racks that spell these words. Equally likely ones are in alphabetical order."""
    by_chance = defaultdict[float, set[str]](set)
    for rack in map(rack_of, words):
        by_chance[chance_of(rack)].add(rack)
    chances = sorted(by_chance, reverse=True)
    return [rack for chance in chances for rack in sorted(by_chance[chance])]
