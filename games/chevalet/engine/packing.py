"""Lexicons ready to be stored. Counting words is slow too, so it is done with the rest."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from .lexicon import Lexicon


class Packed(NamedTuple):
    content: bytes
    word_count: int


def pack(*word_lists: Iterable[str]) -> Packed:
    lexicon = Lexicon(chain(*word_lists))
    return Packed(lexicon.packed, len(lexicon))
