"""From rows of cells to names written "Prénom Nom"."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from . import words
from .files import Rows
from .words import Holds, bare, capitalised


class Order(StrEnum):
    FIRST_NAME_FIRST = "first-name-first"
    FAMILY_NAME_FIRST = "family-name-first"


class Doubt(StrEnum):
    NOT_A_NAME = "not-a-name"
    HALF_A_NAME = "half-a-name"
    WHICH_ORDER = "which-order"
    WHERE_TO_SPLIT = "where-to-split"


class Entry(NamedTuple):
    line: int
    # The whole row, which tells two people of one name from a row given twice.
    cells: tuple[str, ...]
    # With a doubt, the best guess.
    name: str
    doubt: Doubt | None = None
    # Nothing told the order, so it was taken as it is written.
    is_as_written: bool = False


# Columns' indexes, by what they hold.
Columns = dict[Holds, int]
ORDERS = {
    Holds.FAMILY_THEN_FIRST: Order.FAMILY_NAME_FIRST,
    Holds.FIRST_THEN_FAMILY: Order.FIRST_NAME_FIRST,
}


def read_names(sheets: list[Rows], order: Order | None = None) -> list[Entry]:
    """Read the first sheet that has headings for names, or else the first that has anything.

    `order` is for the names whose order neither a heading nor capitals tell.
    """
    numbered = [[(n, row) for n, row in enumerate(rows, 1) if any(row)] for rows in sheets]
    for rows in numbered:
        for index, (_, row) in enumerate(rows):
            if not any(map(words.heading_kind, filter(None, row))):
                continue
            columns = _columns_under(row, [it for _, it in rows[index + 1 :]])
            if columns and not _is_a_subtitle(row, columns, [it for _, it in rows[:index]]):
                return list(_entries(rows[index + 1 :], columns, order))
    rows = next(filter(None, numbered), [])
    if len(rows) == 1 and all(" " in bare(cell) for cell in rows[0][1] if cell):
        # Whole names, one after the other on a line.
        rows = [(rows[0][0], [cell]) for cell in rows[0][1] if cell]
    rows = [(line, row) for line, row in rows if not words.is_title(next(filter(None, row)))]
    return list(_entries(rows, _columns_by_content([row for _, row in rows]), order))


def _columns_under(row: list[str], below: Rows) -> Columns:
    found: Columns = {}
    for index, cell in enumerate(row):
        if (kind := words.heading_kind(cell)) is not None:
            found.setdefault(kind, index)
    if Holds.FAMILY in found and Holds.FIRST in found:
        return {kind: found[kind] for kind in (Holds.FAMILY, Holds.FIRST)}
    if not found:
        return {}
    kind = min(found, key=lambda it: it not in (*ORDERS, Holds.FAMILY))
    # "Membres" may be a title above the real headings.
    is_title = kind == Holds.WHOLE and any(
        words.heading_kind(cell) is not None for it in below[:5] for cell in it
    )
    if is_title or (kind == Holds.WHOLE and sum(map(bool, row)) == 1 and _is_wide(below)):
        return {}
    return {kind if kind in ORDERS else Holds.WHOLE: found[kind]}


def _is_a_subtitle(row: list[str], columns: Columns, above: Rows) -> bool:
    """As "Adhérents" below the committee's names, which taking it for a heading would lose."""
    index = columns.get(Holds.WHOLE)
    if index is None or not words.is_title(row[index]):
        return False
    cells = [_cell(it, index) for it in above]
    return sum(" " in cell and _is_surely_a_name(cell) for cell in cells) > 1


def _is_surely_a_name(text: str) -> bool:
    return words.is_like_a_name(text) and not words.may_be_a_title(text)


def _is_wide(rows: Rows) -> bool:
    return 2 * sum(sum(map(bool, row)) > 1 for row in rows) > len(rows)


def _columns_by_content(rows: Rows) -> Columns:
    def most(test: Callable[[str], bool], index: int) -> bool:
        return 2 * sum(test(_cell(row, index)) for row in rows) > len(rows)

    named = [it for it in range(max(map(len, rows), default=0)) if most(words.is_like_a_name, it)]
    if len(named) > 1 and not most(lambda cell: len(words.units(bare(cell))) > 1, named[0]):
        return dict(zip((Holds.ONE_HALF, Holds.OTHER_HALF), named, strict=False))
    return {Holds.WHOLE: named[0] if named else 0}


def _cell(row: list[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def _entries(
    rows: list[tuple[int, list[str]]], columns: Columns, order: Order | None
) -> Iterator[Entry]:
    for line, row in rows:
        cells = {kind: bare(_cell(row, index)) for kind, index in columns.items()}
        texts = [text for text in cells.values() if text]
        is_heading = texts and all(words.heading_kind(text) is not None for text in texts)
        is_whole = len(texts) == len(cells) == 2 and all(map(words.is_like_a_name, texts))
        # A total or a remark at the foot.
        if not texts or is_heading or (not is_whole and words.is_title(texts[0])):
            continue
        entry = Entry(line, tuple(filter(None, row)), capitalised(" ".join(texts)))
        if not is_whole and not all(map(_is_surely_a_name, texts)):
            yield entry._replace(doubt=Doubt.NOT_A_NAME)
        elif len(texts) == 2:
            yield _from_two_cells(entry, cells, order)
        elif len(cells) == 2 and (Holds.FAMILY in cells or len(words.units(texts[0])) == 1):
            yield entry._replace(doubt=Doubt.HALF_A_NAME)
        else:
            yield _from_one_cell(entry, texts[0], ORDERS.get(next(iter(cells)), order))


def _named(entry: Entry, first: str, family: str) -> Entry:
    return entry._replace(name=f"{capitalised(first)} {capitalised(family)}".strip())


def _from_two_cells(entry: Entry, cells: dict[Holds, str], order: Order | None) -> Entry:
    if Holds.FAMILY in cells:
        return _named(entry, cells[Holds.FIRST], cells[Holds.FAMILY])
    left, right = cells.values()
    if words.is_in_capitals(left) != words.is_in_capitals(right):
        order = Order.FAMILY_NAME_FIRST if words.is_in_capitals(left) else Order.FIRST_NAME_FIRST
    if order is None:
        return _named(entry, right, left)._replace(doubt=Doubt.WHICH_ORDER)
    return _named(entry, *((right, left) if order == Order.FAMILY_NAME_FIRST else (left, right)))


def _from_one_cell(entry: Entry, text: str, order: Order | None) -> Entry:
    if "," in text:
        before, _, after = (part.strip() for part in text.partition(","))
        is_first = order == Order.FIRST_NAME_FIRST
        return _named(entry, *((before, after) if is_first else (bare(after), before)))
    units = words.units(text)
    family = [unit for unit in units if words.is_in_capitals(unit)]
    if 0 < len(family) < len(units):
        return _named(entry, " ".join(it for it in units if it not in family), " ".join(family))
    if len(units) == 1 or order == Order.FIRST_NAME_FIRST:
        return entry
    turned = _named(entry, " ".join(units[1:]), units[0])
    if order:
        return turned._replace(doubt=Doubt.WHERE_TO_SPLIT if len(units) > 2 else None)
    # People write their friends first name first, and a list all in capitals either way.
    return (
        turned._replace(doubt=Doubt.WHICH_ORDER) if family else entry._replace(is_as_written=True)
    )
