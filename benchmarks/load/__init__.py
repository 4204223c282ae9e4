"""The real site under load. docs/hosting/performance.md gives the commands and their results."""
