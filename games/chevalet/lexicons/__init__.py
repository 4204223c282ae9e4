"""The word lists that a site plays with."""
