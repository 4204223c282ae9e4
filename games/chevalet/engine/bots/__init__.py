"""The bots. A move is a pure function of what its bot sees: never of time or load."""

from .levels import LEVELS, MIDDLING, choose_command
from .outlook import Outlook

# A game keeps the version that it began with. Any change to a bot's moves needs a new one.
VERSION = 1

__all__ = ["LEVELS", "MIDDLING", "VERSION", "Outlook", "choose_command"]
