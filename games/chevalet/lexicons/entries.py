"""What the site can tell about a word."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase
from urllib.parse import quote, urlencode

from django.db.models import Q

from games.chevalet.engine import FRENCH
from games.chevalet.engine.base_forms import Form
from games.chevalet.engine.definitions.meanings import meanings
from games.chevalet.engine.manners import offensive_words
from games.chevalet.engine.spelling import fold

from . import definitions
from .models import BaseFormPage, Proposal, Verdict, WordList

WIKTIONNAIRE = "https://fr.wiktionary.org"
SHORT_LENGTHS = (2, 3)
SENSES_SHOWN = 4


class Credit:
    """What the definitions' licence asks to be said wherever they are shown."""

    name = "Wiktionnaire"
    url = f"{WIKTIONNAIRE}/"
    licence = "CC BY-SA 4.0"
    licence_url = "https://creativecommons.org/licenses/by-sa/4.0/"


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read tiles: COTES is « côtes », from « côte », or « cotés », from « coter »."""

    base: str
    inflections: list[str]
    definitions: tuple[str, ...] = ()

    @property
    def url(self) -> str:
        return f"{WIKTIONNAIRE}/wiki/{quote(self.base, safe='')}#Fran%C3%A7ais"


@dataclass(frozen=True, slots=True)
class Entry:
    word: str
    word_list: WordList

    credit = Credit

    @property
    def is_listed(self) -> bool:
        return self.word in self.word_list.lexicon

    @property
    def is_listed_today(self) -> bool:
        """For new games, which use the list's newest version."""
        return self.word in self.word_list.newest_version().lexicon

    @property
    def tiles(self) -> list[tuple[str, int]]:
        return [(letter, FRENCH.values[letter]) for letter in self.word]

    @property
    def search_url(self) -> str:
        return search_url(self.word)

    @property
    def is_offensive(self) -> bool:
        return self.word in offensive_words()

    def readings(self) -> list[Reading]:
        return readings_of(self.word)


def readings_of(word: str) -> list[Reading]:
    known = [Form(base, base) for base in _bases_given_by_staff(word)]
    known += BaseFormPage.objects.look_up(word)
    spellings: dict[str, list[str]] = defaultdict(list)
    senses: dict[str, tuple[str, ...]] = {}
    for (written, base), its_senses in meanings(word, known, definitions.path()).items():
        spellings[base].append(written)
        senses.setdefault(base, its_senses)
    # The more ways there are to read a word, the less is said of each.
    share = max(1, SENSES_SHOWN // max(1, sum(map(bool, senses.values()))))
    readings = [
        Reading(base, [] if base in written else written, senses[base][:share])
        for base, written in spellings.items()
    ]
    bases = {form.base for form in known}

    def rank(it: Reading) -> tuple[object, ...]:
        # MOULES is « moule » before it is a form of « moudre ».
        distance = (it.base not in bases, bool(it.inflections), not word.startswith(fold(it.base)))
        return not it.definitions, distance, fold(it.base), it.base

    return sorted(readings, key=rank)


def _bases_given_by_staff(word: str) -> list[str]:
    accepted = Proposal.objects.filter(verdict=Verdict.ACCEPTED).exclude(base_form="")
    likely = accepted.filter(Q(word=word) | Q(inflections__contains=word))
    return [proposal.base_form for proposal in likely if word in proposal.words]


def search_url(word: str) -> str:
    # Tiles have no accents, and the search does not need them.
    return f"{WIKTIONNAIRE}/w/index.php?{urlencode({'search': word.lower()})}"


def words_of_length(length: int, word_list: WordList) -> list[str]:
    """Try every spelling, which suits short words only."""
    lexicon, spellings = word_list.lexicon, map("".join, product(ascii_uppercase, repeat=length))
    return [word for word in spellings if word in lexicon]
