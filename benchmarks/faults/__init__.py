"""Kill and hang each part of a busy site, and check the result. See docs/hosting/faults.md."""
