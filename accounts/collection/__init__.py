"""Things that players buy, and badges that they earn. Higher apps define their own badges."""
