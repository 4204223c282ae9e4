"""The most that a rack could make of a stretch of squares, whatever the words."""

from collections.abc import Iterator
from itertools import accumulate
from operator import mul

from ..squares import SIZE
from ..tiles import JOKER
from .grid import BITS, Grid, Scoring

# Merit counts in hundredths of a point: integers compare alike on every machine.
HUNDREDTHS = 100
# More would split a search into many small ones, each starting again from the first letter.
MOST_REQUIRED = 2

# A ceiling on the merit of a play there, its first square, and the square after its last.
Stretch = tuple[int, int, int]
# Where a word may start, where it ends by number of tiles laid, and the fewest tiles that it
# takes to reach an anchor.
Opening = tuple[int, list[int], int]


class Ceilings:
    """A ceiling puts the dearest tiles where they count the most, and jokers where the least."""

    def __init__(self, grid: Grid, hand: str) -> None:
        self.grid, self.size = grid, len(hand)
        self.letters = sorted(hand.lstrip(JOKER), key=grid.values.__getitem__, reverse=True)
        self.values = [grid.values[letter] for letter in self.letters]
        self.openings = list(_openings(grid, self.size))

    def for_whole_rack(self, worth: int) -> list[Stretch]:
        """Return the stretches that take every tile, the richest first."""
        stretches = []
        for start, stops, _ in self.openings:
            if len(stops) > self.size:
                fixed, factors = self._ranked_scoring(start, stops[-1])
                points = sum(map(mul, factors, self.values), fixed)
                stretches.append((points * HUNDREDTHS + worth, start, stops[-1]))
        return sorted(stretches, reverse=True)

    def reaching(self, bar: int, jokers: int, worths: list[int]) -> dict[str, list[Stretch]]:
        """Return the stretches where part of the rack, with these jokers, might reach the bar.

        They are grouped by the tiles without which it could not. `worths` gives the most that
        a leave adds, by number of tiles laid.
        """
        found: dict[str, list[Stretch]] = {}
        worths_up_to = list(accumulate(worths, max))
        for start, stops, fewest in self.openings:
            for size in reversed(range(max(fewest, jokers), min(len(stops), len(worths)))):
                fixed, factors = self._ranked_scoring(start, stops[size])
                del factors[size - jokers :]
                points = sum(map(mul, factors, self.values), fixed) * HUNDREDTHS
                if points + worths_up_to[size] < bar:
                    break  # Fewer tiles would score no more.
                if (ceiling := points + worths[size]) >= bar:
                    required = self._required(factors, bar - fixed * HUNDREDTHS - worths[size])
                    found.setdefault(required, []).append((ceiling, start, stops[size]))
        return found

    def _required(self, factors: list[int], to_earn: int) -> str:
        """Return the dearest tiles, for as long as the others could not earn enough alone."""
        required = ""
        for place, letter in enumerate(self.letters[:MOST_REQUIRED]):
            others = self.values[:place] + self.values[place + 1 :]
            if sum(map(mul, factors, others)) * HUNDREDTHS >= to_earn:
                break
            required += letter
        return required

    def _ranked_scoring(self, start: int, end: int) -> Scoring:
        fixed, factors = self.grid.scoring(start, end)
        factors.sort(reverse=True)
        return fixed, factors


def _openings(grid: Grid, most_tiles: int) -> Iterator[Opening]:
    gaps = [at for at, letter in enumerate(grid.text) if letter in ".#"]
    room, fewest = 0, SIZE
    for index in reversed(range(1, len(gaps))):
        bit = BITS[gaps[index]]
        if not bit & grid.usable:
            room, fewest = 0, SIZE
            continue
        room, fewest = room + 1, 1 if bit & grid.anchors else fewest + 1
        if fewest <= most_tiles:
            yield gaps[index - 1] + 1, gaps[index : index + min(room, most_tiles) + 1], fewest
