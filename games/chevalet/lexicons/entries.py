"""What the site can tell about a word."""

from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase
from urllib.parse import quote, urlencode

from games.chevalet.engine import FRENCH
from games.chevalet.engine.spelling import fold

from .models import BaseFormPage, Proposal, Verdict, WordList

WIKTIONNAIRE = "https://fr.wiktionary.org"
SHORT_LENGTHS = (2, 3)


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read tiles: COTES is « côtes », from « côte », or « cotés », from « coter »."""

    base: str
    inflections: list[str]

    @property
    def url(self) -> str:
        return f"{WIKTIONNAIRE}/wiki/{quote(self.base, safe='')}#Fran%C3%A7ais"


@dataclass(frozen=True, slots=True)
class Entry:
    word: str
    word_list: WordList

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

    def readings(self) -> list[Reading]:
        spellings: dict[str, list[str]] = {base: [] for base in self._bases_given_by_staff()}
        for written, base in BaseFormPage.objects.look_up(self.word):
            spellings.setdefault(base, []).append(written)
        readings = [
            Reading(base, [] if base in written else written) for base, written in spellings.items()
        ]
        return sorted(readings, key=lambda it: (bool(it.inflections), fold(it.base), it.base))

    def _bases_given_by_staff(self) -> list[str]:
        accepted = Proposal.objects.filter(word=self.word, verdict=Verdict.ACCEPTED)
        return list(accepted.exclude(base_form="").values_list("base_form", flat=True))


def search_url(word: str) -> str:
    # Tiles have no accents, and the search does not need them.
    return f"{WIKTIONNAIRE}/w/index.php?{urlencode({'search': word.lower()})}"


def words_of_length(length: int, word_list: WordList) -> list[str]:
    """Try every spelling, which suits short words only."""
    lexicon, spellings = word_list.lexicon, map("".join, product(ascii_uppercase, repeat=length))
    return [word for word in spellings if word in lexicon]
