"""Searching the word list, and drills."""
