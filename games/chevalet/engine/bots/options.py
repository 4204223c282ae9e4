"""A rack's better plays in an endgame, and a quick guess at where each one leads.

The guess plays the game out with the plays that exist now. It sees that one play spoils
another's place, but not the places that it opens: the search does that.
"""

from functools import cache
from typing import NamedTuple

from ..generator.every import Sketch, sketch_plays
from ..generator.grid import BITS, PLACES, TWINS, Grid
from ..generator.hands import parts_of
from ..play import Play
from ..tiles import TileSet, without

# A second and third place for the same tiles matter when the first is blocked.
PLACES_KEPT = 3
# A rack with few ways to spend its tiles keeps more places for each: one may be the only block.
OPTIONS_KEPT = 100


class Option(NamedTuple):
    # Sorts the best first: the score and the value of the tiles got rid of, negated.
    rank: int
    start: int
    word: str
    score: int
    spent: str
    leave: str
    # The squares that it fills, and those where it spoils other plays.
    covers: int
    shadow: int

    @property
    def play(self) -> Play:
        return Play(*PLACES[self.start], self.word, self.score)


class Footprints(dict[tuple[int, int], tuple[int, int]]):
    """By a word's first square and length: the `covers` and `shadow` of its play."""

    def __init__(self, grid: Grid) -> None:
        self.text = grid.text

    def __missing__(self, stretch: tuple[int, int]) -> tuple[int, int]:
        start, end = stretch[0], sum(stretch)
        covers, shadow = 0, _both_ways(start - 1) | _both_ways(end)
        for at in range(start, end):
            if self.text[at] == ".":
                covers |= BITS[at]
                shadow |= _both_ways(at) | self._word_ends(TWINS[at])
        self[stretch] = covers, shadow
        return covers, shadow

    def _word_ends(self, at: int) -> int:
        before, after = at - 1, at + 1
        while self.text[before].isalpha():
            before -= 1
        while self.text[after].isalpha():
            after += 1
        return _both_ways(before) | _both_ways(after)


@cache
def _both_ways(at: int) -> int:
    return BITS[at] | BITS[TWINS[at]] if at in TWINS else 0


class Options:
    def __init__(self, grid: Grid, rack: str, tile_set: TileSet, footprints: Footprints) -> None:
        self.rack, self.value = rack, tile_set.value
        by_leave: dict[str, list[Sketch]] = {}
        for sketch in sketch_plays(grid, rack):
            by_leave.setdefault(sketch[3], []).append(sketch)
        self.plays_seen = sum(map(len, by_leave.values()))
        self.by_spent: dict[str, list[Option]] = {}
        places = max(PLACES_KEPT, OPTIONS_KEPT // max(1, len(by_leave)))
        for leave, sketches in by_leave.items():
            spent = without(rack, leave)
            relief = self.value(spent)
            self.by_spent[spent] = [
                Option(-score - relief, at, word, score, spent, leave, *footprints[at, len(word)])
                for score, at, word, _ in sorted(sketches, reverse=True)[:places]
            ]
        self._within: dict[str, list[Option]] = {}

    def within(self, hand: str) -> list[Option]:
        """Return the options that this part of the rack can pay for, the best first."""
        if hand not in self._within:
            found = (option for part in parts_of(hand) for option in self.by_spent.get(part, ()))
            self._within[hand] = sorted(found)
        return self._within[hand]

    def way_out(self, hand: str, spoiled: int) -> Option | None:
        return _first_clear(self.by_spent.get(hand, []), spoiled)

    def obvious(self, hand: str, spoiled: int) -> Option | None:
        return self.way_out(hand, spoiled) or _first_clear(self.within(hand), spoiled)


def _first_clear(options: list[Option], spoiled: int) -> Option | None:
    for option in options:
        if not option.covers & spoiled:
            return option
    return None


def play_out(first: Option, mine: Options, theirs: Options) -> int:
    """Return what the mover gains on the other, if both make the obvious plays after `first`."""
    sides, hands = (mine, theirs), [first.leave, theirs.rack]
    gain, spoiled, turn, stuck = first.score, first.shadow, 0, 0
    while hands[turn] and stuck < len(sides):
        turn = 1 - turn
        if option := sides[turn].obvious(hands[turn], spoiled):
            gain += -option.score if turn else option.score
            hands[turn] = without(hands[turn], option.spent)
            spoiled, stuck = spoiled | option.shadow, 0
        else:
            stuck += 1
    return gain - mine.value(hands[0]) + mine.value(hands[1])
