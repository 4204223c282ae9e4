"""The championship's live parts."""

from . import quest, today

__all__ = ["quest", "today"]
