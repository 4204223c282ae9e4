"""Positions drawn by hand."""

from dataclasses import replace

from games.chevalet.engine import Board, Match, Play
from games.chevalet.engine.commands import Lay
from games.chevalet.engine.squares import parse_square
from games.freecell.engine import Card, Position


def draw(columns, cells="-- -- -- --", home=(0, 0, 0, 0)):
    """Columns are apart by spaces, and their cards by commas. Home is clubs to spades."""
    piles = [
        () if pile == "--" else tuple(map(Card.parse, pile.split(","))) for pile in columns.split()
    ]
    assert len(piles) == 8
    slots = tuple(None if card == "--" else Card.parse(card) for card in cells.split())
    return Position(tuple(piles), slots, tuple(home))


def play(text):
    """Read "H8 MOT" (across) or "8H MOT" (down)."""
    at, word = text.split()
    if at[0].isdigit():
        return Play(*parse_square(at[-1] + at[:-1]), "down", word)
    return Play(*parse_square(at), "across", word)


def board_with(*plays):
    board = Board.empty()
    for text in plays:
        board = board.lay(play(text))
    return board


def lay(text, board=None):
    return Lay.of((board or Board.empty()).new_tiles(play(text)))


def match_with(*, bag=None, **fields):
    match = replace(Match.start("seed"), **fields)
    return match if bag is None else replace(match, bag=replace(match.bag, tiles=bag))


# Turns that lose deal 1.
LOSING_LINE = ("5c+", "2a+", "2b+", "8d+", "c8+", "2c+")
