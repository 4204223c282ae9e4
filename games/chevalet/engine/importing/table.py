"""Find the words in a text with one a line, among titles, headers and other columns."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from ..spelling import fold
from .report import Cause, NotAWordList, Report, Skip

SAMPLE_ROWS = 2000
MOST_HEADING_ROWS = 12
MOST_COLUMNS = 100

# What people call a column of words, and a whole list.
COLUMN_NAMES = frozenset(
    {"MOT", "MOTS", "WORD", "WORDS", "ORTHO", "GRAPHIE", "FORME", "FLEXION", "ENTREE", "TERME"}
)
TITLES = frozenset({"LISTE", "LEXIQUE", "DICTIONNAIRE", "VOCABULAIRE", "WORDLIST"})

_SEPARATOR = re.compile("[\t;,|]")
_WORD_LIKE = re.compile(r"[A-Z]+(?:[-'’][A-Z]*)*")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def width(self) -> int:
        return sum(map(bool, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def table_words(text: str, report: Report) -> Iterator[tuple[int, str]]:
    """Yield what stands where a word should, with its line number."""
    rows = _rows(text, report)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        raise NotAWordList(Cause.EMPTY)
    column = _word_column(sample)
    headings = _count_headings(sample, column)
    for heading in sample[:headings]:
        report.skip(Skip.HEADING, heading.line, heading.text)
    header = sample[headings - 1].cells if headings else []
    for row, following in pairwise(chain(sample[headings:], rows, [None])):
        assert row
        # Lists that were joined end to end repeat their header.
        is_header = row.cells == header and row.width > 1
        if is_header or (following is None and _is_total(row)):
            report.skip(Skip.HEADING, row.line, row.text)
        else:
            yield row.line, row.cell(column) or row.text


def _rows(text: str, report: Report) -> Iterator[Row]:
    lines = text.split("\n")
    separators = Counter(m[0] for line in lines[:SAMPLE_ROWS] if (m := _SEPARATOR.search(line)))
    separator = max(separators, key=separators.__getitem__, default="\t")
    index = 0
    while index < len(lines):
        cells, height = _cells(lines, index, separator)
        if lines[index].lstrip().startswith(("#", "//")):
            report.skip(Skip.HEADING, index + 1, lines[index].strip())
            height = 1
        elif any(cells):
            yield Row(index + 1, cells)
        index += height


def _cells(lines: list[str], index: int, separator: str) -> tuple[list[str], int]:
    """Return a row's cells and how many lines it takes: a quoted cell may hold several."""
    line, height = lines[index], 1
    cells = _SEPARATOR.split(line, MOST_COLUMNS)
    if '"' in line:
        following = (f"{lines[i]}\n" for i in range(index, min(index + 20, len(lines))))
        reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            first, *others = next(reader)
        except csv.Error:
            pass  # A stray quote must not swallow the words below it.
        else:
            cells, height = [*_SEPARATOR.split(first), *others], reader.line_num
    return [cell.strip().strip('"').strip() for cell in cells], height


def _word_column(sample: list[Row]) -> int:
    """Return the column that a header names, or else the first one that holds varied words."""
    last = sample[-1].cells
    if len(last) > MOST_COLUMNS or (len(sample) == 1 and len(last) > 2):
        raise NotAWordList(Cause.ONE_LINE if all(map(_is_word_like, last[:3])) else Cause.NOT_WORDS)
    width = min(max(len(row.cells) for row in sample), MOST_COLUMNS)
    columns = [column for column in range(width) if _is_mostly_words(sample, column)]
    header = next((row for row in sample if all(map(row.cell, columns))), sample[0])
    for column in columns:
        if fold(header.cell(column)) in COLUMN_NAMES:
            return column
    # A column of genders or parts of speech is made of words too, but always the same ones.
    variety = {column: len({row.cell(column) for row in sample}) for column in columns}
    for column in columns:
        if variety[column] > max(*variety.values(), len(sample) / 10) / 2:
            return column
    raise NotAWordList(Cause.NOT_WORDS)


def _is_mostly_words(sample: list[Row], column: int) -> bool:
    cells = [row.cell(column) for row in sample]
    # A long title must not outweigh a short list.
    start = next((i for i, c in enumerate(cells[:MOST_HEADING_ROWS]) if _is_word_like(c)), 0)
    words = sum(map(_is_word_like, cells))
    return words > (len(cells) - start) / 2 and words >= start / 2


def _count_headings(sample: list[Row], column: int) -> int:
    """Count the rows before the first word. A heading may itself be a word, like « Mot »."""
    worded = [(i, row) for i, row in enumerate(sample) if _is_word_like(row.cell(column))]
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


def _is_word_like(text: str) -> bool:
    return len(text) < 50 and _WORD_LIKE.fullmatch(fold(text)) is not None
