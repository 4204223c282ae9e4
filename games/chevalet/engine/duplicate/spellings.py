"""From a word as people write it to the tiles that lay it."""

import re
from dataclasses import replace
from itertools import combinations

from ..board import Board
from ..errors import NotOnRack
from ..play import Play
from ..spelling import fold
from ..tiles import JOKER, without
from .lines import Place


def spellings(board: Board, tiles: str, word: str, place: Place) -> list[Play]:
    """Return the ways to lay the word from the rack, the best first.

    There is one if the word marks its jokers, in brackets or in lower case among capitals.
    """
    letters = [(fold(it.strip("()")), not it.isupper() or "(" in it) for it in _letters(word)]
    marks = [is_marked for letter, is_marked in letters for _ in letter]
    plain = Play(*place, "".join(letter for letter, _ in letters))
    laid = board.new_tiles(plain)
    marked = {at for at, is_marked in zip(plain.squares, marks, strict=True) if is_marked}
    ways = {
        jokers: {at: letter.lower() if at in jokers else letter for at, letter in laid.items()}
        for count in range(tiles.count(JOKER) + 1)
        for jokers in map(frozenset, combinations(laid, count))
        if not without("".join(laid[at] for at in laid.keys() - jokers), tiles)
    }
    if not ways:
        raise NotOnRack(without("".join(laid.values()), tiles))
    stated = frozenset(marked & laid.keys())
    plays = []
    for way in [ways[stated]] if stated and stated in ways else ways.values():
        shown = [way.get(at) or board.tile_at(at) or "" for at in plain.squares]
        play = replace(plain, word="".join(shown))
        plays.append(replace(play, score=board.score(play)))
    return sorted(plays, key=lambda play: -play.score)


def _letters(word: str) -> list[str]:
    # A word all in lower case marks nothing by its case.
    return re.findall(r"\(.\)|.", word.upper() if word.islower() else word)
