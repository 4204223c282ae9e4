"""Find all of a rack's plays, or only the best. docs/developing/bots.md explains the method."""

from .ceilings import HUNDREDTHS
from .every import find_plays
from .search import best_plays

__all__ = ["HUNDREDTHS", "best_plays", "find_plays"]
