"""Ratings from games between people."""
