"""The searches. Unless one says otherwise, it gives the shortest words first, alphabetically."""

from collections import defaultdict
from collections.abc import Callable
from itertools import groupby
from string import ascii_uppercase

from ..lexicon import END, Lexicon, Node
from ..tiles import JOKER
from .found import Found
from .shelf import Shelf


class Finder:
    def __init__(self, lexicon: Lexicon, pause: Callable[[], object] = lambda: None) -> None:
        """Index a lexicon, calling `pause` every few milliseconds to let other work through."""
        texts = defaultdict[int, bytearray](bytearray)
        for initial, node in lexicon.root.items():
            known: dict[int, str] = {}
            for second, rest in node.items():
                pause()
                words = _prefixed(initial + second, _endings(rest, known)).split()
                for length, alike in groupby(sorted(words, key=len), len):
                    texts[length] += "".join(alike).encode()
        self._shelves = []
        for length in sorted(texts):
            pause()
            self._shelves.append(Shelf(length, bytes(texts.pop(length))))

    def matching(self, pattern: str) -> Found:
        """`?` stands for one letter, and `*` for any number of them, or none."""
        return Found((shelf, shelf.matching(pattern)) for shelf in self._shelves)

    def anagrams(self, tiles: str) -> Found:
        return Found((shelf, shelf.spelled_with(tiles)) for shelf in self._of_length(len(tiles)))

    def shorter(self, tiles: str) -> Found:
        """Return the words that leave some tiles unused, the longest first."""
        shelves = [shelf for shelf in reversed(self._shelves) if shelf.length < len(tiles)]
        return Found((shelf, shelf.spelled_with(tiles)) for shelf in shelves)

    def plus_one(self, tiles: str) -> Found:
        """Return the anagrams with one more letter: in its order, unless a joker hides which."""
        if JOKER in tiles:
            return self.anagrams(tiles + JOKER)
        return Found(
            (shelf, words & shelf.holding(letter, tiles.count(letter) + 1))
            for shelf in self._of_length(len(tiles) + 1)
            if (words := shelf.spelled_with(tiles + JOKER))
            for letter in ascii_uppercase
        )

    def front_hooks(self, word: str) -> Found:
        return self.matching(JOKER + word)

    def back_hooks(self, word: str) -> Found:
        return self.matching(word + JOKER)

    def benjamins(self, word: str) -> Found:
        return self.matching(3 * JOKER + word)

    def _of_length(self, length: int) -> list[Shelf]:
        return [shelf for shelf in self._shelves if shelf.length == length]


def _endings(node: Node, known: dict[int, str]) -> str:
    """Return all that follows a node, each after a space. Shared endings are written once."""
    if id(node) not in known:
        known[id(node)] = "".join(
            " " if key == END else _prefixed(key, _endings(child, known))
            for key, child in node.items()
        )
    return known[id(node)]


def _prefixed(letters: str, endings: str) -> str:
    return endings.replace(" ", f" {letters}")
