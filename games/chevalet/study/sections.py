"""Found words, as the page shows them."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.utils.translation import gettext as _

from games.chevalet.engine import Lexicon
from games.chevalet.engine.tiles import JOKER, without

from .searches import OF_A_RACK, Answer, Search

# Among other sections; and alone, where they print on a sheet or two.
PREVIEW, PAGE = 48, 240


class Word(NamedTuple):
    text: str
    # Its letters in runs, each with whether the search added it to those typed.
    runs: list[tuple[str, bool]]
    front_hooks: str = ""
    back_hooks: str = ""


class Group(NamedTuple):
    title: str
    length: int
    words: list[Word]


@dataclass(frozen=True, slots=True)
class Section:
    kind: Search
    page: "Page[str]"
    groups: list[Group]
    # Those of all its words, and the one chosen.
    lengths: list[int]
    length: int | None

    @property
    def has_hooks(self) -> bool:
        return self.kind == Search.ANAGRAMS


def section_of(
    answer: Answer, kind: Search, lexicon: Lexicon, size: int, length: str = "", number: str = ""
) -> Section:
    """Return one page of a search. A length or a page's number that it lacks is ignored."""
    found, text = answer.found[kind], answer.text
    chosen = next((it for it in found.lengths if str(it) == length), None)
    shown: Any = found.of_length(chosen) if chosen else found
    page = Paginator(shown, size, orphans=size // 10).get_page(number)
    words = [Word(word, _runs(kind, text, word)) for word in page]
    if kind == Search.ANAGRAMS:
        words = [with_hooks(word, lexicon) for word in words]
    groups = groupby(words, lambda word: (_title(kind, text, word.text), len(word.text)))
    return Section(kind, page, [Group(*key, list(it)) for key, it in groups], found.lengths, chosen)


def with_hooks(word: Word, lexicon: Lexicon) -> Word:
    front, back = lexicon.letters_between("", word.text), lexicon.letters_between(word.text, "")
    return word._replace(front_hooks=" ".join(front), back_hooks=" ".join(back))


def _title(kind: Search, text: str, word: str) -> str:
    if kind == Search.PLUS_ONE and JOKER not in text:
        return f"+ {without(word, text)}"
    return _("%d lettres") % len(word) if kind in (Search.PATTERN, Search.SHORTER) else ""


def _runs(kind: Search, text: str, word: str) -> list[tuple[str, bool]]:
    if kind in OF_A_RACK:
        marks = [word[: n + 1].count(letter) > text.count(letter) for n, letter in enumerate(word)]
        runs = groupby(zip(word, marks, strict=True), lambda pair: pair[1])
        return [("".join(letter for letter, _mark in run), is_added) for is_added, run in runs]
    if kind == Search.BACK_HOOKS:
        return [(text, False), (word[-1], True)]
    if kind == Search.PATTERN:
        return [(word, False)]
    return [(word.removesuffix(text), True), (text, False)]
