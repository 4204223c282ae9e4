"""The words of one length, stored so that a question is put to all of them at once.

A set of words is an integer, whose nth bit stands for the nth word. A search is a few hundred
operations on such integers, however many words it finds.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import or_
from typing import TypeAlias

from ..tiles import JOKER
from .typed import ANY_LETTERS

WordSet: TypeAlias = int

# The last five bits of their codes tell the 26 capitals apart. Each table writes one as a digit.
_DIGITS = [bytes(b"01"[code >> bit & 1] for code in range(256)) for bit in range(5)]


class Shelf:
    def __init__(self, length: int, text: bytes) -> None:
        """`text` holds the words end to end, in alphabetical order."""
        self.length, self._text = length, text
        self._all: WordSet = (1 << len(text) // length) - 1
        # For each place in a word and each of those bits, the words whose letter has it.
        self._with_bit = [
            [int(text[place::length][::-1].translate(digits), 2) for digits in _DIGITS]
            for place in range(length)
        ]

    def words(self, chosen: WordSet, skipped: int = 0) -> Iterator[str]:
        digits = f"{chosen:b}"[::-1]
        index = len(digits) - len(digits.split("1", skipped)[-1]) - 1
        while (index := digits.find("1", index + 1)) >= 0:
            yield self._text[index * self.length : (index + 1) * self.length].decode()

    def matching(self, pattern: str) -> WordSet:
        # For each n, the words whose first n letters match the signs read so far.
        reached = [self._all] + [0] * self.length
        for sign in pattern:
            if sign == ANY_LETTERS:
                reached = list(accumulate(reached, or_))
            elif sign == JOKER:
                reached = [0, *reached[:-1]]
            else:
                reached = [0, *(self._with(sign, n, reached[n]) for n in range(self.length))]
        return reached[-1]

    def spelled_with(self, tiles: str) -> WordSet:
        """Return the words that some of these tiles spell, or all of them."""
        needed = max(0, self.length - tiles.count(JOKER))
        uses = [
            words
            for letter, count in Counter(tiles.replace(JOKER, "")).items()
            for words in self._tally(self._places_of(letter), count)[1:]
        ]
        return self._tally(uses, needed)[-1]

    def holding(self, letter: str, count: int) -> WordSet:
        """Return the words that have this letter at least so many times."""
        return self._tally(self._places_of(letter), count)[-1]

    def _places_of(self, letter: str) -> Iterator[WordSet]:
        return (self._with(letter, place, self._all) for place in range(self.length))

    def _with(self, letter: str, place: int, among: WordSet) -> WordSet:
        for bit, words in enumerate(self._with_bit[place]):
            among = among & words if ord(letter) >> bit & 1 else among ^ (among & words)
        return among

    def _tally(self, sets: Iterable[WordSet], most: int) -> list[WordSet]:
        """Return, for each n from 0 to `most`, the words that are in at least n of these sets."""
        at_least = [self._all] + [0] * most
        for words in sets:
            for n in range(most, 0, -1):
                at_least[n] |= at_least[n - 1] & words
        return at_least
