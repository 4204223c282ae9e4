"""Duplicate: rooms where everyone plays the same racks, games alone, and the game of the day."""
