"""Games that release 0.1.0 played, one for each level. Never remake them.

The level sits second, on a two-ended bag, and soon forms a word that later bots avoid.
"""

import json
from functools import cache
from pathlib import Path

from spellchecker import SpellChecker

from games.chevalet.engine import Lexicon

_TEXT = Path(__file__).with_suffix(".json").read_text(encoding="ascii")
GAMES = {int(level): game for level, game in json.loads(_TEXT).items()}


@cache
def their_lexicon():
    """Not the built-in list, which later releases correct."""
    words = SpellChecker(language="fr").word_frequency.dictionary
    return Lexicon(word for word in words if len(word) < 8)
