"""The spellings of the 1990 reform that follow from a rule, as new entries for the dictionary."""

import re
from collections.abc import Iterator

from .hunspell import Entry
from .spelling import fold

# The dictionary's conjugations: « il amoncelle », and « il achète ».
DOUBLES_CONSONANT, TAKES_GRAVE_ACCENT = "d0", "b0"
STILL_DOUBLING = ("appeler", "jeter")

_WELDED_PREFIX = re.compile(
    "(contre|entre|extra|infra|intra|ultra|agro|anti|audio|auto|bio|cardio|cyclo|éco|électro"
    r"|hydro|macro|micro|mini|néo|photo|psycho|radio|rétro|socio|télé)-(\w{4,})"
)


def reformed(entry: Entry) -> Iterator[Entry]:
    stem, flags = entry
    if DOUBLES_CONSONANT in flags and not stem.endswith(STILL_DOUBLING):
        yield Entry(stem, (TAKES_GRAVE_ACCENT,))
    if welded := weld(stem):
        yield Entry(welded, flags)


def weld(stem: str) -> str | None:
    """Join a prefix to its word, unless that would be misread.

    >>> [weld(stem) for stem in ("auto-école", "contre-attaque", "extra-utérin", "contre-ré")]
    ['autoécole', 'contrattaque', None, None]
    """
    if not (match := _WELDED_PREFIX.fullmatch(stem)):
        return None
    prefix, word = match.groups()
    initial = fold(word)[0]
    if prefix[-1] in "ao" and initial in "IU":
        return None
    if prefix[-1] == "e" and initial in "AEIOU":
        prefix = prefix[:-1]
    return prefix + word
