"""Find the best plays without listing the others.

Jokers multiply the words to try, yet add no points. So the plays without one come first, and
set a bar. A joker is then tried only where the most that the rack could score would reach it.
"""

from bisect import insort
from collections.abc import Callable, Iterable
from operator import mul

from ..board import Board
from ..lexicon import Lexicon
from ..play import Direction, Play
from ..squares import SIZE
from ..tiles import JOKER
from .ceilings import HUNDREDTHS, Ceilings, Stretch
from .grid import BITS, PLACES, Grid, Scoring
from .hands import hand_of, parts_of, spellings
from .walk import Fit, walk

NO_BAR = -(10**9)
# How many places are tried first. It changes the speed, never the result.
RICHEST = 6

# A play, in an order that puts the best first and never ties: its merit negated, then its fields.
Entry = tuple[int, int, int, Direction, str, int]


def best_plays(
    board: Board,
    rack: str,
    lexicon: Lexicon,
    count: int = 1,
    *,
    worth: Callable[[str], int] = lambda leave: 0,
) -> list[Play]:
    """Return the `count` best of the plays that `find_plays` lists, the best first.

    A play's merit is its score plus the `worth`, in hundredths of a point, of the sorted tiles
    that it leaves. Equal plays go by row, column, direction and word.
    """
    search = Search(Grid(board, lexicon), hand_of(rack), count, worth)
    if count > 0:
        search.run()
    return [Play(*entry[1:]) for entry in search.podium]


class Search:
    def __init__(self, grid: Grid, hand: str, count: int, worth: Callable[[str], int]) -> None:
        self.grid, self.hand, self.count, self.worth = grid, hand, count, worth
        self.letters = hand.lstrip(JOKER)
        self.jokers = hand.count(JOKER)
        # The most that each letter can count. A joker may swap with a real tile of its letter.
        self.face_values = grid.values | {tile.lower(): grid.values[tile] for tile in self.letters}
        self.podium: list[Entry] = []
        # The merit that a play needs to have a chance of being among the best.
        self.bar = NO_BAR

    def run(self) -> None:
        self._judge(walk(self.grid, self.letters, self.grid.word_ends(len(self.letters))), 0, [])
        if not self.jokers:
            return
        ceilings = Ceilings(self.grid, self.hand)
        # Laying the whole rack is quick to try, and its bonus lifts the bar the most. With two
        # jokers, one of the richest places is likely to take a word, and rule out the others.
        stretches = ceilings.for_whole_rack(self.worth(""))
        richest = RICHEST if self.jokers > 1 else 0
        for batch in stretches[:richest], stretches[richest:]:
            self._try(batch, self.letters, self.jokers, [])
        for jokers in range(1, self.jokers + 1):
            worths = self._best_worths(jokers)
            for required, batch in ceilings.reaching(self.bar, jokers, worths).items():
                self._try(batch, required, jokers, worths)

    def _try(self, batch: list[Stretch], required: str, jokers: int, worths: list[int]) -> None:
        ends = [0] * (SIZE + 1)
        for ceiling, start, end in batch:
            if ceiling >= self.bar:
                ends[end - start] |= BITS[end]
        if any(ends):
            found = walk(self.grid, JOKER * jokers + self.letters, ends, required)
            self._judge(found, jokers, worths)

    def _judge(
        self, found: Iterable[tuple[int, list[Fit]]], jokers: int, worths: list[int]
    ) -> None:
        """Admit the good plays that spend exactly this many jokers. Most go on a mere glance."""
        kept, face_value = JOKER * (self.jokers - jokers), self.face_values.__getitem__
        for length, fits in reversed(list(found)):
            scorings: dict[int, Scoring] = {}
            for laid, hand, ends in fits:
                # A joker that the word does not need may free any of its tiles.
                worth = worths[len(laid)] if JOKER in hand else self.worth(kept + hand)
                while ends:
                    end = ends.bit_length() - 1
                    ends ^= BITS[end]
                    if end not in scorings:
                        scorings[end] = self.grid.scoring(end - length, end)
                    fixed, factors = scorings[end]
                    ceiling = sum(map(mul, factors, map(face_value, laid)), fixed)
                    if ceiling * HUNDREDTHS + worth >= self.bar:
                        self._admit(laid, hand, kept, end - length, end)

    def _admit(self, laid: str, hand: str, kept: str, start: int, end: int) -> None:
        grid = self.grid
        if len(laid) == 1 and grid.is_listed_across(start, end):
            return
        fixed, factors = grid.scoring(start, end)
        for tiles, leave in spellings(laid, hand).items():
            score = sum(map(mul, factors, map(grid.values.__getitem__, tiles)), fixed)
            if JOKER in leave:
                continue
            if (merit := score * HUNDREDTHS + self.worth(kept + leave)) >= self.bar:
                word = grid.template(start, end) % tuple(tiles)
                insort(self.podium, (-merit, *PLACES[start], word, score))
                if len(self.podium) >= self.count:
                    del self.podium[self.count :]
                    self.bar = -self.podium[-1][0]

    def _best_worths(self, jokers: int) -> list[int]:
        """Return the best leave's worth, by number of tiles laid, short of the whole rack."""
        most_laid = len(self.letters) + jokers
        worths = [2 * NO_BAR] * min(most_laid + 1, len(self.hand))
        for part in parts_of(self.letters):
            if leave := JOKER * (self.jokers - jokers) + part:
                size = most_laid - len(part)
                worths[size] = max(worths[size], self.worth(leave))
        return worths
