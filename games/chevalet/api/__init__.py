"""Chevalet in the API."""
