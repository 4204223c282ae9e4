"""Duplicate: everyone plays the same racks on the same board, where each turn's top is laid."""

from .drawing import draw_game
from .game import Game, Turn, Variant
from .sheets import BadSheet, Fault, read_sheet, write_sheet

__all__ = [
    "BadSheet",
    "Fault",
    "Game",
    "Turn",
    "Variant",
    "draw_game",
    "read_sheet",
    "write_sheet",
]
