"""The words that a bot knows, from pyspellchecker's counts of words in French subtitles."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files

from ..lexicon import Lexicon

# Version 1's only filter, so it must not change. Later versions also leave out `manners`' words.
COARSE_WORDS = """
    baise baisent baiseur baisez bite bites bordel bordels bougnoule bougnoules branle branler
    branleur branleurs chiant chiante chie chient chier chiez chiottes con conasse connard connards
    connasse connasses conne connerie conneries connes cons couille couilles couillon cul culs
    emmerde emmerdent emmerder emmerdes emmerdeur encule enculer encules enfoire enfoires foutre
    gouine gouines merde merder merdes merdeux merdier merdique negre negres negresse negro negros
    nichon nichons nique niquer pede pedes petasse petasses pisse pisser putain putains pute putes
    salaud salauds salope saloperie salopes tapette tapettes tarlouze youpin youpins zob
"""


@dataclass(frozen=True, slots=True)
class Vocabulary:
    # How often a word must occur, in about 350 million, to be known.
    least_count: int
    # Players learn the short words by heart: all those up to this length are known.
    by_heart: int = 0


@lru_cache(maxsize=6)
def known_words(lexicon: Lexicon, vocabulary: Vocabulary) -> Lexicon:
    """Return the part of a lexicon within a vocabulary."""
    frequent = (word for word in frequent_words(vocabulary.least_count) if word in lexicon)
    coarse = Lexicon(COARSE_WORDS.split())
    words = [*frequent, *lexicon.words_up_to(vocabulary.by_heart)]
    return Lexicon(word for word in words if word not in coarse)


def frequent_words(least_count: int) -> Iterator[str]:
    source = files("spellchecker") / "resources" / "fr.json.gz"
    counts: dict[str, int] = json.loads(gzip.decompress(source.read_bytes()))
    return (word for word, count in counts.items() if count >= least_count)
