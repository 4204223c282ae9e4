"""Players, their preferences and their tokens."""
