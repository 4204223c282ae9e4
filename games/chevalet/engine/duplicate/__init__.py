"""Duplicate: everyone plays the same racks on the same board, where each turn's top is laid."""

from .drawing import draw_game
from .game import Game, Turn, Variant
from .sheets import BadSheet, Fault, lay_sheet, read_any_sheet, read_sheet, write_sheet
from .slips import BadSlip, Slip, read_slip

__all__ = [
    "BadSheet",
    "BadSlip",
    "Fault",
    "Game",
    "Slip",
    "Turn",
    "Variant",
    "draw_game",
    "lay_sheet",
    "read_any_sheet",
    "read_sheet",
    "read_slip",
    "write_sheet",
]
