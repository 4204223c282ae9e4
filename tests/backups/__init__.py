"""A backup by each release, which every later one must open, and what makes them."""
