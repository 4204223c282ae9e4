"""The live parts that draw on several apps."""

from . import everywhere, home

__all__ = ["everywhere", "home"]
