"""Going over a finished game, and exporting it."""
