"""21:00 with a crowd watching. See docs/hosting/performance.md."""
