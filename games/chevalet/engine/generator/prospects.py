"""Drop the beginnings that cannot grow into a wanted word.

For each node of the lexicon, one integer tells what the endings of each length lack. It has a
lane of bits for each length: one bit for "there is no such ending", one for each letter that
none of them holds, and a spare one on top.
"""

from functools import lru_cache
from string import ascii_uppercase

from ..lexicon import END, Lexicon, Node
from ..squares import SIZE

LETTER_SHIFTS = {letter: shift for shift, letter in enumerate(ascii_uppercase, start=1)}
LANE = len(ascii_uppercase) + 2
# The lowest bit of each lane, its spare bit, and all the bits in between.
LOWEST = sum(1 << LANE * length for length in range(SIZE + 1))
SPARE = LOWEST << LANE - 1
FILLED = SPARE - LOWEST


# A list, its polite part and its sure part, and one of an older version.
@lru_cache(maxsize=4)
def lacks_by_node(lexicon: Lexicon) -> dict[int, int]:
    """Return what each node lacks, by its id. The cache keeps the nodes alive."""
    holds: dict[int, int] = {}

    def explore(node: Node) -> int:
        endings = 0
        for letter, child in node.items():
            if letter != END:
                below = holds.get(id(child)) or explore(child)
                endings |= below | (below & LOWEST) << LETTER_SHIFTS[letter]
        holds[id(node)] = endings = endings << LANE | (END in node)
        return endings

    explore(lexicon.root)
    for key, endings in holds.items():
        holds[key] = endings ^ FILLED
    return holds


class Needs(dict[str, int]):
    """By hand: what an ending must not lack, if it is to use those of the `required` tiles."""

    def __init__(self, required: str) -> None:
        self.required = set(required).intersection(LETTER_SHIFTS)

    def __missing__(self, hand: str) -> int:
        lane = 1
        for letter in self.required.intersection(hand):
            lane |= 1 << LETTER_SHIFTS[letter]
        self[hand] = needs = lane * LOWEST
        return needs


class Reach(dict[int, int]):
    """By the spare bits of the lengths ruled out: where a beginning's last letter may lie."""

    def __init__(self, ends: list[int]) -> None:
        """`ends[more]` holds the squares just after the words that are `more` letters longer."""
        self.lanes = [
            (1 << LANE * (more + 1) - 1, squares >> more + 1)
            for more, squares in enumerate(ends)
            if squares
        ]
        self.spare_bits = sum(bit for bit, _ in self.lanes)

    def __missing__(self, ruled_out: int) -> int:
        reach = 0
        for bit, squares in self.lanes:
            if not ruled_out & bit:
                reach |= squares
        self[ruled_out] = reach
        return reach
