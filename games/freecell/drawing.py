"""From a position to what the template draws. After that the page moves the cards itself."""

from games.referees import Json

from .engine import Card, Position, progress
from .engine.cards import ACE, SUITS
from .engine.moves import CELLS, COLUMNS
from .engine.position import run_limit
from .wording import index_of, name_of, suit_name

EMBLEMS = {11: "jack", 12: "queen", 13: "king"}

# For each rank, how many pips stand in each of the two outer files, and where the middle ones go.
PIP_PATTERNS = {
    2: (0, (0.1, 0.9)),
    3: (0, (0, 0.5, 1)),
    4: (2, ()),
    5: (2, (0.5,)),
    6: (3, ()),
    7: (3, (0.25,)),
    8: (3, (0.25, 0.75)),
    9: (4, (0.5,)),
    10: (4, (1 / 6, 5 / 6)),
}
# In hundredths of the card's width.
LEFT, MIDDLE, RIGHT, HEIGHT = 12, 39, 66, 71
# The page's scripts and the rules page take their figures from the engine.
RULES = {
    "winPoints": progress.WIN_POINTS,
    "leastWinPoints": progress.LEAST_WIN_POINTS,
    "pointsAMove": progress.POINTS_A_MOVE,
    "pointsACard": progress.POINTS_A_CARD,
    "mostDeducted": progress.MOST_DEDUCTED,
    "runLimits": [
        [run_limit(cells, columns) for columns in range(len(COLUMNS) + 1)]
        for cells in range(len(CELLS) + 1)
    ],
}


def piles_of(position: Position) -> Json:
    def pile(name: str) -> Json:
        return {"name": name, "cards": [face_of(card) for card in position.pile(name)]}

    def foundation(suit: str) -> Json:
        cards = [face_of(Card(rank + 1, suit)) for rank in range(position.home_rank(suit))]
        return {"suit": suit, "name": suit_name(suit), "cards": cards}

    return {
        "cells": [pile(name) for name in CELLS],
        "foundations": [foundation(suit) for suit in SUITS],
        "columns": [pile(name) for name in COLUMNS],
        "rules": RULES,
    }


def face_of(card: Card) -> Json:
    return {
        "code": str(card),
        "suit": card.suit,
        "index": index_of(card),
        "is_ace": card.rank == ACE,
        "name": name_of(card),
        "emblem": EMBLEMS.get(card.rank),
        "pips": _pips(card.rank),
    }


def _pips(rank: int) -> list[tuple[int, int]]:
    outer, middle = PIP_PATTERNS.get(rank, (0, ()))
    files = [(x, row / (outer - 1)) for x in (LEFT, RIGHT) for row in range(outer)]
    return [(x, round(HEIGHT * share)) for x, share in [*files, *((MIDDLE, at) for at in middle)]]
