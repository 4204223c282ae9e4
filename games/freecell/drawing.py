"""From a view to what the template draws."""

from games.referees import Json

from .engine import Card
from .engine.moves import CELLS
from .wording import index_of, name_of, suit_name


def changed_piles(view: Json, shown: Json | None) -> Json:
    piles = [
        {"name": name, "cards": [_face(Card.parse(card)) for card in cards]}
        for name, cards in view["piles"].items()
        if shown is None or cards != shown["piles"][name]
    ]
    foundations = [
        {"suit": suit, "name": suit_name(suit), "card": _face(Card(rank, suit)) if rank else None}
        for suit, rank in view["foundations"].items()
        if shown is None or rank != shown["foundations"][suit]
    ]
    return {
        "cells": [pile for pile in piles if pile["name"] in CELLS],
        "columns": [pile for pile in piles if pile["name"] not in CELLS],
        "foundations": foundations,
    }


def _face(card: Card) -> Json:
    return {
        "code": str(card),
        "suit": card.suit,
        "index": index_of(card),
        "name": name_of(card),
        "emblem": {11: "jack", 12: "queen", 13: "king"}.get(card.rank),
    }
