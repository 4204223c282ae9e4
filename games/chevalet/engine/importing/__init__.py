"""Read the word lists that staff bring, however they were saved."""

from .reader import LARGEST_FILE, check_size, read_words
from .report import Cause, NotAWordList, Report, Skip

__all__ = ["LARGEST_FILE", "Cause", "NotAWordList", "Report", "Skip", "check_size", "read_words"]
