"""Walk the lexicon once for the whole board.

Each beginning of a word carries the set of squares where it could go on. One `&` then tries a
letter on all of them, so a beginning that fits in fifty places is still visited once.
"""

from collections.abc import Iterator

from ..lexicon import END, Node
from ..tiles import JOKER
from .grid import BITS, Grid
from .hands import Remainders
from .prospects import FILLED, Needs, Reach, lacks_by_node

# The tiles laid (lower case for a joker), the hand left, and the squares just after the word.
Fit = tuple[str, str, int]
# The same for the beginning of a word, but with its last letter's squares, and its node.
Beginning = tuple[str, str, int, Node]


def walk(
    grid: Grid, rack: str, ends: list[int], required: str = ""
) -> Iterator[tuple[int, list[Fit]]]:
    """Yield each length with its words that stop just before one of `ends[length]`.

    With `required`, look ahead, and skip the beginnings of words that leave one of those tiles.
    """
    needs = Needs(required)
    remainders, onward = Remainders(), _squares_on_the_way(ends)
    beginnings: list[Beginning] = [("", rack, onward[0] >> 1, grid.lexicon.root)]
    for length in range(1, len(ends)):
        beginnings = _lengthen(beginnings, grid, remainders, onward[length - 1])
        if required:
            lacks = lacks_by_node(grid.lexicon)
            beginnings = _hopeful(beginnings, lacks, needs, Reach(ends[length:]))
        if not beginnings:
            return
        if last_squares := ends[length] >> 1:
            fits = [
                (laid, hand, fitting << 1)
                for laid, hand, squares, node in beginnings
                if END in node and (fitting := squares & last_squares)
            ]
            yield length, fits


def _squares_on_the_way(ends: list[int]) -> list[int]:
    """Return, for each length of a beginning, the squares where its next letter is of use."""
    onward = [0] * len(ends)
    for length in reversed(range(1, len(ends))):
        onward[length - 1] = (onward[length] | ends[length]) >> 1
    return onward


def _lengthen(
    beginnings: list[Beginning], grid: Grid, remainders: Remainders, onward: int
) -> list[Beginning]:
    """Add one letter in every way. Nearly all of a search's time is spent here."""
    holding, accepting, letters = grid.holding, grid.accepting, grid.letters
    taken, free = onward & grid.occupied, onward & grid.usable
    longer: list[Beginning] = []
    for laid, hand, squares, node in beginnings:
        squares <<= 1
        if on_tiles := squares & taken:
            if on_tiles == BITS[at := on_tiles.bit_length() - 1]:
                if letters[at] in node:
                    longer.append((laid, hand, on_tiles, node[letters[at]]))
            else:
                for letter in node:
                    if fitting := on_tiles & holding[letter]:
                        longer.append((laid, hand, fitting, node[letter]))
        if hand and (squares := squares & free):
            after = remainders[hand]
            if JOKER in hand:
                # A real tile whenever there is one: `spellings` finds the other ways.
                less_a_joker = after[JOKER]
                for letter, child in node.items():
                    if fitting := squares & accepting[letter]:
                        if letter in after:
                            longer.append((laid + letter, after[letter], fitting, child))
                        else:
                            longer.append((laid + letter.lower(), less_a_joker, fitting, child))
            else:
                for letter in after:
                    if letter in node and (fitting := squares & accepting[letter]):
                        longer.append((laid + letter, after[letter], fitting, node[letter]))
    return longer


def _hopeful(
    beginnings: list[Beginning], lacks: dict[int, int], needs: Needs, reach: Reach
) -> list[Beginning]:
    # Adding FILLED carries into the spare bit of each lane where something needed is lacking.
    spare_bits = reach.spare_bits
    return [
        (laid, hand, fitting, node)
        for laid, hand, squares, node in beginnings
        if (fitting := squares & reach[(lacks[id(node)] & needs[hand]) + FILLED & spare_bits])
    ]
