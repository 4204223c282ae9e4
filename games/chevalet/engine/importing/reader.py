"""From a file to its playable words."""

import re
from collections.abc import Iterator
from itertools import islice

from ..hunspell import Affixes, BrokenAffixes, entry_lines
from ..spelling import fold, is_playable
from .decoding import declared_encoding, decode
from .report import Cause, NotAWordList, Report, Skip
from .table import table_words

LARGEST_FILE = 50_000_000
MOST_WORDS = 1_000_000
# A few rules that feed one another can spell the same words without end.
MOST_FORMS = 5_000_000
SAMPLE_SIZE = 200_000
# Entries in capitals are acronyms if there are this many in lower case for each.
WORDS_AN_ACRONYM = 5

_AFFIX_RULE = re.compile(r"^[PS]FX\s+\S+\s+[YN]\s+\d", re.MULTILINE)
_FLAGGED_ENTRY = re.compile(r"^[^\s/;,]+/\S", re.MULTILINE)
_COMPOUND = re.compile(r"[A-Z\s'’‐‑-]+")


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise NotAWordList(Cause.TOO_LARGE)


def read_words(
    content: bytes,
    affixes: bytes | None = None,
    *,
    file_name: str = "",
    encoding: str | None = None,
) -> tuple[set[str], Report]:
    """Return a file's words as tiles, with what was skipped, or raise NotAWordList."""
    check_size(max(len(content), len(affixes or b"")))
    declared = None if encoding else declared_encoding(affixes or b"")
    text, used = decode(content, declared, encoding=encoding)
    report = Report(used)
    if affixes is None:
        _check_is_not_hunspell(text[:SAMPLE_SIZE], file_name)
        words = _playable(table_words(text, report), report)
    else:
        words = _hunspell_words(text, _rules(affixes, declared, encoding), report)
    if not words:
        raise NotAWordList(Cause.NO_PLAYABLE_WORD)
    return words, report


def _check_is_not_hunspell(text: str, file_name: str) -> None:
    if _AFFIX_RULE.search(text) or file_name.lower().endswith(".aff"):
        raise NotAWordList(Cause.AFF_ALONE)
    is_counted = text.lstrip().partition("\n")[0].strip().isdecimal()
    is_dic = file_name.lower().endswith(".dic")
    has_flags = len(_FLAGGED_ENTRY.findall(text)) > text.count("\n") / 20
    # Word processors also call their plain lists .dic.
    if is_counted + is_dic + has_flags >= 2:
        raise NotAWordList(Cause.MISSING_AFF)


def _playable(found: Iterator[tuple[int, str]], report: Report) -> set[str]:
    words: set[str] = set()
    # Those that were never seen in lower case, with their line and text.
    capitalised: dict[str, tuple[int, str]] = {}
    for line, text in found:
        word = fold(text)
        if not is_playable(word):
            report.skip(_why_unplayable(word), line, text)
        elif word in words:
            report.skip(Skip.DUPLICATE, line, text)
        elif len(words) == MOST_WORDS:
            raise NotAWordList(Cause.TOO_MANY_WORDS)
        else:
            words.add(word)
            capitalised[word] = line, text
        if text.islower():
            capitalised.pop(word, None)
    for word in _names(capitalised, in_lower_case=len(words) - len(capitalised)):
        report.skip(Skip.PROPER_NAME, *capitalised[word])
        words.remove(word)
    return words


def _names(capitalised: dict[str, tuple[int, str]], *, in_lower_case: int) -> Iterator[str]:
    """Capitals mark names and acronyms, unless they are how much of the list is written."""
    acronyms = sum(text.isupper() for _, text in capitalised.values())
    marks_acronyms = acronyms * WORDS_AN_ACRONYM <= in_lower_case
    marks_names = len(capitalised) - acronyms <= in_lower_case
    for word, (_, text) in capitalised.items():
        if marks_acronyms if text.isupper() else marks_names:
            yield word


def _why_unplayable(word: str) -> Skip:
    if word.isascii() and word.isalpha():
        return Skip.TOO_SHORT if len(word) == 1 else Skip.TOO_LONG
    return Skip.COMPOUND if _COMPOUND.fullmatch(word) else Skip.NOT_LETTERS


def _rules(affixes: bytes, declared: str | None, encoding: str | None) -> str:
    try:
        return decode(affixes, declared, encoding=encoding)[0]
    except NotAWordList:
        raise NotAWordList(Cause.BROKEN_AFF) from None


def _hunspell_words(text: str, rules: str, report: Report) -> set[str]:
    if _AFFIX_RULE.search(text[:SAMPLE_SIZE]):
        raise NotAWordList(Cause.AFF_ALONE)
    try:
        forms = _forms(text, Affixes(rules), report)
        words = _playable(islice(forms, MOST_FORMS), report)
        if next(forms, None):
            raise NotAWordList(Cause.TOO_MANY_WORDS)
    except BrokenAffixes:
        raise NotAWordList(Cause.BROKEN_AFF) from None
    return words


def _forms(text: str, affixes: Affixes, report: Report) -> Iterator[tuple[int, str]]:
    entries = [(number, affixes.entry(line)) for number, line in entry_lines(text)]
    if sum(" " in entry.stem for _, entry in entries) > len(entries) / 2:
        raise NotAWordList(Cause.NOT_WORDS)
    flagged = [entry.flags for _, entry in entries if entry.flags]
    if sum(not affixes.flags.isdisjoint(flags) for flags in flagged) < len(flagged) / 2:
        raise BrokenAffixes("Most entries have flags that the rules do not know")
    # Capitals mark names, unless the whole dictionary is written in them.
    marks_names = any(entry.stem.islower() for _, entry in entries)
    mistakes = {entry.stem for _, entry in entries if affixes.forbidden in entry.flags}
    for number, entry in entries:
        if not affixes.not_words.isdisjoint(entry.flags):
            report.skip(Skip.MARKED, number, entry.stem)
        elif marks_names and entry.stem != entry.stem.lower():
            report.skip(Skip.PROPER_NAME, number, entry.stem)
        else:
            forms = affixes.forms(entry)
            yield from ((number, form) for form in forms if form not in mistakes)
