"""Words that a player may lay, but the bots do not: slurs, obscenities and doubtful words."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from ..board import Board, Tiles
from ..lexicon import Lexicon
from ..spelling import fold

FIRST_GROUP_ENDINGS = """
    er ant e es ee ees ons ez ent ais ait ions iez aient ai as a ames ates erent
    erai eras era erons erez eront erais erait erions eriez eraient
    asse asses at assions assiez assent
"""


@cache
def offensive_words() -> frozenset[str]:
    """Return every form, as tiles spell it."""
    return _read("offensive.toml")


@cache
def doubtful_words() -> frozenset[str]:
    """Return every form of the words that a club may well refuse, as tiles spell it."""
    return _read("doubtful.toml")


def is_offensive(board: Board, tiles: Tiles) -> bool:
    """Tell whether laying these tiles forms such a word, be it a cross word."""
    return not offensive_words().isdisjoint(board.words(board.read_play(tiles)))


def is_doubtful(board: Board, tiles: Tiles) -> bool:
    return not doubtful_words().isdisjoint(board.words(board.read_play(tiles)))


@lru_cache(maxsize=3)
def polite_part(lexicon: Lexicon) -> Lexicon:
    """Return the words that may be offered. No play found with them forms any other."""
    return lexicon.without(offensive_words())


@lru_cache(maxsize=3)
def sure_part(lexicon: Lexicon) -> Lexicon:
    """Return the polite words that are not doubtful either, whichever list they come from."""
    return lexicon.without(offensive_words() | doubtful_words())


def _read(name: str) -> frozenset[str]:
    text = (files(__name__) / name).read_text(encoding="utf-8")
    return frozenset(word for kind in tomllib.loads(text).values() for word in _forms(**kind))


def _forms(nouns: str = "", verbs: str = "", words: str = "", everyday: str = "") -> set[str]:
    forms = words.split()
    forms += [noun + ending for noun in nouns.split() for ending in ("", "s")]
    stems = [verb.removesuffix("er") for verb in verbs.split()]
    forms += [stem + ending for stem in stems for ending in FIRST_GROUP_ENDINGS.split()]
    return set(map(fold, forms)) - set(fold(everyday).split())
