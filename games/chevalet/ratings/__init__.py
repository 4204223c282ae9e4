"""What finished games of Chevalet add up to: ratings, best words and head-to-head results."""
