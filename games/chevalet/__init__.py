"""Chevalet, the word game, on the site."""
