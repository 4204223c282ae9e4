"""The championship's live parts."""

from . import day, quest, today, wall

__all__ = ["day", "quest", "today", "wall"]
