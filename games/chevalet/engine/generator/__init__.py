"""Find the plays of a rack: all of them, or only the best. docs/bots.md explains the method."""

from .ceilings import HUNDREDTHS
from .every import find_plays
from .search import best_plays

__all__ = ["HUNDREDTHS", "best_plays", "find_plays"]
