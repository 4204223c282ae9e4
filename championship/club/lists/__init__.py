"""A club's list of members, as its secretary has typed or saved it."""

from .files import BadList, rows_of_file, rows_of_text
from .reader import Doubt, Entry, Order, read_names

__all__ = ["BadList", "Doubt", "Entry", "Order", "read_names", "rows_of_file", "rows_of_text"]
