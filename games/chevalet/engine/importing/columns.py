"""Which column of a table holds the words."""

import re

from ..spelling import fold
from .report import Cause, NotAWordList
from .rows import MOST_COLUMNS, Row

MOST_HEADING_ROWS = 12
# A few real words have their letters in order, like BIJOU.
ENOUGH_SORTED_ENTRIES = 5

# What people call a column of words.
COLUMN_NAMES = frozenset(
    {"MOT", "MOTS", "WORD", "WORDS", "ORTHO", "GRAPHIE", "FORME", "FLEXION", "ENTREE", "TERME"}
)
GRAMMAR = """
    NATURE CATEGORIE TYPE CLASSE GENRE CGRAM NOM VERBE ADJECTIF ADVERBE PRONOM ARTICLE DETERMINANT
    PREPOSITION CONJONCTION INTERJECTION MASCULIN FEMININ SINGULIER PLURIEL
    NOUN VERB ADJECTIVE ADVERB N NM NF V VER ADJ ADV M F
"""

_WORD_LIKE = re.compile(r"[A-Z]+(?:[-'’][A-Z]*)*")


def word_column(sample: list[Row]) -> int:
    """Return the column that a header names, or else the first one that holds varied words."""
    _check_has_rows(sample)
    width = min(max(len(row.cells) for row in sample), MOST_COLUMNS)
    columns = [column for column in range(width) if _is_mostly_words(sample, column)]
    header = next((row for row in sample if all(map(row.cell, columns))), sample[0])
    named = [column for column in range(width) if fold(header.cell(column)) in COLUMN_NAMES]
    below = [row for row in sample if row.line > header.line]
    filled = [column for column in named if any(row.cell(column) for row in below)]
    if named and below and not filled and header.width > 1:
        raise NotAWordList(Cause.EMPTY_COLUMN)
    for column in columns:
        if column in named and (column in filled or not below):
            return column
    # A column of genders or parts of speech is made of words too, but always the same ones.
    variety = {
        column: len({row.cell(column) for row in sample})
        for column in columns
        if width == 1 or not _is_grammar(sample, column)
    }
    for column, count in variety.items():
        if count > max(*variety.values(), len(sample) / 10) / 2:
            return column
    raise NotAWordList(Cause.EMPTY_COLUMN if columns and not variety else Cause.NOT_WORDS)


def holds_sorted_letters(body: list[Row], column: int) -> bool:
    """Tell whether the column has keys for finding anagrams, like AELMP, in place of words."""
    keys = [(key, row) for row in body if is_word_like(key := fold(row.cell(column)))]
    in_order = [(key, row) for key, row in keys if list(key) == sorted(key)]
    # One row may be a header that nothing else gave away.
    if len(in_order) < min(len(keys) - 1, 0.9 * len(keys)):
        return False
    spelled = sum(any(fold(it) != key for it in anagrams(row, column)) for key, row in in_order)
    long = sum(len(key) > 4 for key, _ in in_order)
    return spelled > len(in_order) / 2 or long >= ENOUGH_SORTED_ENTRIES


def anagrams(row: Row, column: int) -> list[str]:
    """Return the words of the row's other cells that have the same letters as this one."""
    letters = sorted(fold(row.cell(column)))
    others = " ".join(cell for index, cell in enumerate(row.cells) if index != column)
    return [word for word in re.split(r"[\s,;/]+", others) if sorted(fold(word)) == letters]


def is_word_like(text: str) -> bool:
    return len(text) < 50 and _WORD_LIKE.fullmatch(fold(text)) is not None


def _check_has_rows(sample: list[Row]) -> None:
    """Refuse a header with nothing under it, and a list written along one line."""
    last, is_alone = sample[-1], len(sample) == 1
    if is_alone and last.width > 1 and fold(last.cell(0)) in COLUMN_NAMES:
        raise NotAWordList(Cause.EMPTY_COLUMN)
    are_words = all(map(is_word_like, last.cells[:3]))
    if len(last.cells) > MOST_COLUMNS or (is_alone and len(last.cells) > 2):
        raise NotAWordList(Cause.ONE_LINE if are_words else Cause.NOT_WORDS)
    is_pair = is_alone and last.width == 2 and are_words
    if is_pair and not (anagrams(last, 0) or _is_grammar(sample, 0) or _is_grammar(sample, 1)):
        raise NotAWordList(Cause.ONE_LINE)


def _is_mostly_words(sample: list[Row], column: int) -> bool:
    cells = [row.cell(column) for row in sample]
    # A long title must not outweigh a short list.
    start = next((i for i, c in enumerate(cells[:MOST_HEADING_ROWS]) if is_word_like(c)), 0)
    words = sum(map(is_word_like, cells))
    return words > (len(cells) - start) / 2 and words >= start / 2


def _is_grammar(sample: list[Row], column: int) -> bool:
    cells = [fold(cell) for row in sample if is_word_like(cell := row.cell(column))]
    labels = set(GRAMMAR.split())
    return sum(cell in labels for cell in cells) > len(cells) / 2
