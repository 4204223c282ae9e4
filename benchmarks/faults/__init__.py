"""Kill and hang each part of a busy site, and check that nothing is lost. See docs/faults.md."""
