"""What can be drilled, and in which order."""

from collections.abc import Iterator
from functools import lru_cache

from django.db.models import TextChoices
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from games.chevalet.engine import Lexicon
from games.chevalet.engine.likelihood import likeliest_first
from games.chevalet.engine.manners import doubtful_words, offensive_words
from games.chevalet.engine.tiles import JOKER
from games.priority import give_way

from .finders import finder_of
from .searches import DEAR_LETTERS


class Deck(TextChoices):
    SEVEN = "seven", _("Mots de 7 lettres")
    EIGHT = "eight", _("Mots de 8 lettres")
    DEAR = "dear", _("Petits mots à lettre chère")


LENGTHS = {Deck.SEVEN: [7], Deck.EIGHT: [8], Deck.DEAR: [2, 3, 4, 5]}


def deck_named(name: str) -> Deck:
    if name not in Deck.values:
        raise Http404
    return Deck(name)


def racks_of(deck: Deck, lexicon: Lexicon) -> list[str]:
    """Return a deck's racks, the likeliest first."""
    return _order(deck, lexicon).split()


def answers_to(rack: str, lexicon: Lexicon) -> list[str]:
    return [word for word in finder_of(lexicon).anagrams(rack) if _is_worth_learning(word)]


def _is_worth_learning(word: str) -> bool:
    return word not in offensive_words() and word not in doubtful_words()


@lru_cache(maxsize=len(Deck))
def _order(deck: Deck, lexicon: Lexicon) -> str:
    # As one text, it takes an eighth of the memory of a list.
    return " ".join(likeliest_first(_words_of(deck, lexicon)))


def _words_of(deck: Deck, lexicon: Lexicon) -> Iterator[str]:
    for length in LENGTHS[deck]:
        for word in finder_of(lexicon).matching(JOKER * length):
            give_way()
            is_wanted = deck != Deck.DEAR or not set(word).isdisjoint(DEAR_LETTERS)
            if is_wanted and _is_worth_learning(word):
                yield word
