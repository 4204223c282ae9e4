"""Duplicate, in the API."""
