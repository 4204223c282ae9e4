"""A club: its members, its meetings and its seasons."""
