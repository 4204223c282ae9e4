"""Each web process indexes a list when it is first searched, and pauses for moves meanwhile."""

import threading
from functools import lru_cache

from games.chevalet.engine import Lexicon
from games.chevalet.engine.finder import Finder
from games.priority import give_way

_indexing = threading.Lock()


def finder_of(lexicon: Lexicon) -> Finder:
    give_way()
    # Or each thread that asked meanwhile would build its own.
    with _indexing:
        return _finder_of(lexicon)


@lru_cache(maxsize=3)
def _finder_of(lexicon: Lexicon) -> Finder:
    return Finder(lexicon, pause=give_way)
