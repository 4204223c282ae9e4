"""Which of a headword's glosses are shown."""

import re
import tomllib
from collections.abc import Callable, Container, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from .cleaning import clean
from .decency import is_decent

MOST_SENSES = 3
# Further down, the Wiktionnaire's senses are a trade's or a region's. A verb's may lie anywhere.
GLOSSES_READ = 6

_FIRST_WORD = re.compile(r"(?:\([^()]*\) )?(?:Ne pas |Ne plus |Se |S’(?:en )?)?(\w+)")
_POINTER = re.compile(
    r"(?:Variante|Synonyme|Autre (?:orthographe|nom|forme|graphie|appellation)|Pluriel|Féminin"
    r"|Ancienne (?:orthographe|forme)|Orthographe|Graphie|Apocope|Aphérèse|Abréviation|Diminutif)"
    r"[^.\xa0]{0,40}? (?:de l’|de la |de |du |d’)([\w-]+)(?: \([^()]*\))?\."
)
# Thousands of short words also name the people of a village.
_VILLAGE = re.compile(r"\b(?:commune|municipalité|village|ville)\b.*\bsituée?\b|commune française")


class Senses(NamedTuple):
    """The source gives no part of speech: « boucher » has a noun's senses among a verb's."""

    of_the_word: tuple[str, ...]
    of_the_verb: tuple[str, ...]


def everyday_first(headword: str, glosses: list[str]) -> list[str]:
    """Reorder the source's glosses, where a people of Sudan comes before the oven of « four »."""
    if not (ranks := everyday_ranks().get(headword)):
        return glosses
    first = [glosses[rank - 1] for rank in ranks]
    # The others stay for a verb that is also a noun, which needs senses of both kinds.
    others = [it for it in glosses if it not in first]
    return first + others if len(first) == MOST_SENSES else first


@cache
def everyday_ranks() -> dict[str, tuple[int, ...]]:
    text = (files(__package__) / "everyday.toml").read_text(encoding="utf-8")
    pairs = (it.split(":") for it in tomllib.loads(text)["ranks"].split())
    return {headword: tuple(map(int, ranks.split(","))) for headword, ranks in pairs}


def choose(
    headword: str, glosses: Sequence[str], infinitives: Container[str], *, is_noun: bool = False
) -> Senses:
    may_be_verb = headword.endswith(("er", "ir", "ïr", "re"))
    kept: list[str] = []
    for rank, gloss in enumerate(glosses if may_be_verb else glosses[:GLOSSES_READ]):
        sense = clean(gloss)
        is_fit = sense and sense not in kept and not (kept and _VILLAGE.search(sense))
        if sense and is_fit and is_decent(sense, is_main=rank == 0):
            kept.append(sense)
            if len(kept) == MOST_SENSES and not may_be_verb:
                break
    verbal = [it for it in kept if may_be_verb and _first_word(it) in infinitives]
    # « Lettre » opens a sense with a verb now and then. The dictionary knows that it is no verb.
    if headword not in infinitives and verbal[:1] != kept[:1]:
        verbal = []
    nominal = [it for it in kept if is_noun and it not in verbal]
    for first in (*verbal[:1], *nominal[:1]):
        if first not in kept[:MOST_SENSES]:
            kept.insert(1, first)
    return Senses(tuple(kept[:MOST_SENSES]), tuple(verbal[:MOST_SENSES]))


def followed(senses: Senses, senses_of: Callable[[str], Senses | None]) -> Senses:
    """Complete each « Variante de X » with what X means."""
    shown = tuple(it for sense in senses.of_the_word if (it := _completed(sense, senses_of)))
    target = _target(senses.of_the_word[0], senses_of) if senses.of_the_word else None
    return Senses(shown, senses.of_the_verb or (target.of_the_verb if target else ()))


def _completed(sense: str, senses_of: Callable[[str], Senses | None]) -> str | None:
    if (target := _target(sense, senses_of)) is None:
        return sense
    # The name of a word that is not shown says too much already.
    if not target.of_the_word:
        return None
    meaning = target.of_the_word[0]
    return sense if _POINTER.fullmatch(meaning) else f"{sense[:-1]}\xa0: {meaning}"


def _target(sense: str, senses_of: Callable[[str], Senses | None]) -> Senses | None:
    """Return the senses of the word that this one points to, through up to three pointers."""
    found = None
    for _ in range(3):
        if not (pointer := _POINTER.fullmatch(sense)) or (target := senses_of(pointer[1])) is None:
            break
        found, sense = target, "".join(target.of_the_word[:1])
    return found


def _first_word(sense: str) -> str:
    match = _FIRST_WORD.match(sense)
    return match[1].lower() if match else ""
