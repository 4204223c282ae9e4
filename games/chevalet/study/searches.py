"""The searches that a player may ask for, and those that the box's text calls for."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.chevalet.engine.finder import (
    ANY_LETTERS,
    Finder,
    Found,
    read_letters,
    read_pattern,
    read_word,
)
from games.chevalet.engine.tiles import JOKER
from games.chevalet.lexicons.models import WordList

from .access import admit
from .finders import finder_of
from .wording import read_or_refuse

DEAR_LETTERS = "JKQWXYZ"


class Search(TextChoices):
    ANAGRAMS = "letters", _("Anagrammes")
    PATTERN = "pattern", _("Dans cet ordre")
    FRONT_HOOKS = "front_hooks", _("Rallonges avant")
    BACK_HOOKS = "back_hooks", _("Rallonges arrière")
    BENJAMINS = "benjamins", _("Benjamins")
    PLUS_ONE = "plus_one", _("Avec une lettre de plus")
    SHORTER = "shorter", _("Mots plus courts")


# How each reads its text, and what answers it.
_METHODS: dict[Search, tuple[Callable[[str], str], Callable[[Finder, str], Found]]] = {
    Search.ANAGRAMS: (read_letters, Finder.anagrams),
    Search.PATTERN: (read_pattern, Finder.matching),
    Search.FRONT_HOOKS: (read_word, Finder.front_hooks),
    Search.BACK_HOOKS: (read_word, Finder.back_hooks),
    Search.BENJAMINS: (read_word, Finder.benjamins),
    Search.PLUS_ONE: (read_letters, Finder.plus_one),
    Search.SHORTER: (read_letters, Finder.shorter),
}
OF_A_RACK = (Search.ANAGRAMS, Search.PLUS_ONE, Search.SHORTER)
OF_A_WORD = (Search.FRONT_HOOKS, Search.BACK_HOOKS, Search.BENJAMINS)


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    # None unless the text could be a word.
    is_word: bool | None
    found: dict[Search, Found]


def search(player: Player, word_list: WordList, kind: Search, typed: str) -> Found:
    admit(player)
    read, find = _METHODS[kind]
    text = read_or_refuse(read, typed, kind.value)
    return find(finder_of(word_list.lexicon), text)


def ask(player: Player, word_list: WordList, typed: str) -> Answer:
    """Make every search that the text may stand for, and keep those worth showing."""
    admit(player)
    text, lexicon = read_or_refuse(read_pattern, typed, "q"), word_list.lexicon
    if len(text) == 1 and text.isalpha():
        holding = finder_of(lexicon).matching(ANY_LETTERS + text + ANY_LETTERS)
        return Answer(text, None, {Search.PATTERN: holding})
    if ANY_LETTERS in text or not text.strip(JOKER):
        return Answer(text, None, {Search.PATTERN: finder_of(lexicon).matching(text)})
    is_word = None if JOKER in text else text in lexicon
    kinds = {*OF_A_RACK, Search.PATTERN} if JOKER in text else {*OF_A_RACK, *OF_A_WORD}
    found = {kind: _METHODS[kind][1](finder_of(lexicon), text) for kind in Search if kind in kinds}
    # That there is none is news only for these.
    expected = {Search.ANAGRAMS, *(OF_A_WORD if is_word else ())}
    return Answer(text, is_word, {kind: it for kind, it in found.items() if it or kind in expected})
