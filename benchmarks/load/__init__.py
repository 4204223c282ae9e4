"""The real site under load. docs/performance.md gives the commands and their results."""
