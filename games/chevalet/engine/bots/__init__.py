"""The bots. A move is a pure function of what its bot sees: never of time or load."""

from .levels import EXPERT, LEVELS, MASTER, MIDDLING, QUICK_LEVELS
from .outlook import Outlook
from .versions import VERSION, choose_command

__all__ = [
    "EXPERT",
    "LEVELS",
    "MASTER",
    "MIDDLING",
    "QUICK_LEVELS",
    "VERSION",
    "Outlook",
    "choose_command",
]
