"""Players, their preferences and their tokens."""

from .shared import moved_modules  # noqa: F401
