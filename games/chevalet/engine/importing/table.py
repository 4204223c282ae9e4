"""Find the words in a text with one a line, among titles, headers and other columns."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise

from ..spelling import fold
from .columns import (
    COLUMN_NAMES,
    MOST_HEADING_ROWS,
    anagrams,
    holds_sorted_letters,
    is_word_like,
    word_column,
)
from .report import Cause, NotAWordList, Report, Skip
from .rows import SAMPLE_ROWS, Row, rows_of

# What people call a whole list.
TITLES = frozenset({"LISTE", "LEXIQUE", "DICTIONNAIRE", "VOCABULAIRE", "WORDLIST"})


def table_words(text: str, report: Report) -> Iterator[tuple[int, str]]:
    """Yield what stands where a word should, with its line number."""
    rows = rows_of(text, report)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        raise NotAWordList(Cause.EMPTY)
    column = word_column(sample)
    headings = _count_headings(sample, column)
    for heading in sample[:headings]:
        report.skip(Skip.HEADING, heading.line, heading.text)
    header, body = sample[headings - 1].cells if headings else [], sample[headings:]
    is_keyed = holds_sorted_letters(body, column)
    if is_keyed and not any(anagrams(row, column) for row in body):
        raise NotAWordList(Cause.SORTED_LETTERS)
    # With no other column, a word may be indented by a tab.
    is_plain = all(row.width == 1 for row in sample)
    for row, following in pairwise(chain(body, rows, [None])):
        assert row
        # Lists that were joined end to end repeat their header.
        is_header = row.cells == header and row.width > 1
        entry = row.cell(column) or (row.text if is_plain else "")
        if is_header or (following is None and _is_total(row)):
            report.skip(Skip.HEADING, row.line, row.text)
        elif entry and (words := anagrams(row, column) if is_keyed else [entry]):
            yield from ((row.line, word) for word in words)
        else:
            report.skip(Skip.NO_WORD, row.line, row.text)


def _count_headings(sample: list[Row], column: int) -> int:
    """Count the rows before the first word. A heading may itself be a word, like « Mot »."""
    worded = [(i, row) for i, row in enumerate(sample) if is_word_like(row.cell(column))]
    for rank, (index, row) in enumerate(worded[:MOST_HEADING_ROWS]):
        below = [it for _, it in worded[rank + 1 :]]
        if _is_header(row, below, column):
            # Unless it was a title, like « Mots », with the true header under it.
            is_wider = len(below) > 1 and below[0].width > row.width
            is_twice = is_wider and _is_header(below[0], below[1:], column)
            return (worded[rank + 1][0] if is_twice else index) + 1
        if not _is_title(row, below, column):
            return min(index, MOST_HEADING_ROWS)
    return 0


def _is_header(row: Row, below: list[Row], column: int) -> bool:
    """Tell whether the row names the columns. In a sorted list, MOT at its place is a word."""
    if below and any(
        name[:1].isalpha() and all(it.cell(other)[:1].isdigit() for it in below)
        for other, name in enumerate(row.cells)
    ):
        return True
    is_in_place = bool(below) and _is_sorted([row, *below], column)
    return fold(row.cell(column)) in COLUMN_NAMES and not is_in_place


def _is_title(row: Row, below: list[Row], column: int) -> bool:
    text = row.cell(column)
    if _is_sorted([row, *below], column):
        return False
    if fold(text) in TITLES:
        return True
    # Any other word has to stand out from the list. The next row may still be a header.
    body = below[1:]
    if len(body) < 3:
        return False
    if _case(text) not in {_case(it.cell(column)) for it in body}:
        return True
    is_set_apart = below[0].line > row.line + 1 or len(row.cells) != len(body[0].cells)
    return is_set_apart and _is_sorted(body, column)


def _is_total(row: Row) -> bool:
    return fold(row.text).startswith("TOTAL ") and any(cell[:1].isdigit() for cell in row.cells)


def _is_sorted(rows: list[Row], column: int) -> bool:
    return all(a <= b for a, b in pairwise(fold(row.cell(column)) for row in rows))


def _case(text: str) -> tuple[bool, bool]:
    return text.islower(), text.isupper()
