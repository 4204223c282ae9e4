"""Searching a lexicon: anagrams, patterns and extensions. No search reads the words one by one.

>>> from games.chevalet.engine import Lexicon
>>> finder = Finder(Lexicon(["cor", "roc", "croc", "cœur", "écrou", "accroc"]))
>>> list(finder.anagrams(read_letters("cœur")))
['COEUR', 'ECROU']
>>> list(finder.shorter("COR?E"))
['CROC', 'COR', 'ROC']
>>> found = finder.matching("*R?C")
>>> len(found), found[1:]
(3, ['CROC', 'ACCROC'])
"""

from .found import Found
from .searches import Finder
from .typed import ANY_LETTERS, Flaw, Unreadable, read_letters, read_pattern, read_word

__all__ = [
    "ANY_LETTERS",
    "Finder",
    "Flaw",
    "Found",
    "Unreadable",
    "read_letters",
    "read_pattern",
    "read_word",
]
