"""The bots. A move is a pure function of what its bot sees: never of time or load."""

from .levels import LEVELS, MIDDLING
from .outlook import Outlook
from .versions import VERSION, choose_command

__all__ = ["LEVELS", "MIDDLING", "VERSION", "Outlook", "choose_command"]
