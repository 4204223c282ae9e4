"""From a text to its rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from .report import Report, Skip

SAMPLE_ROWS = 2000
MOST_COLUMNS = 100

_SEPARATOR = re.compile("[\t;,|]")
# As in "maison 9000" or "12. maison".
_SPACE_BY_A_FIGURE = re.compile(r"(?<=\S)\s+(?=\(?\d)|(?<=\d)[.)]?\s+(?=\S)")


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


def rows_of(text: str, report: Report) -> Iterator[Row]:
    lines = text.split("\n")
    sample = [line for line in lines[:SAMPLE_ROWS] if line.strip()]
    separators = Counter(m[0] for line in sample if (m := _SEPARATOR.search(line)))
    separator = max(separators, key=separators.__getitem__, default="\t")
    has_figures = sum(map(_has_a_figure_apart, sample)) >= len(sample) / 2
    index = 0
    while index < len(lines):
        cells, height = _cells(lines, index, separator)
        if has_figures:
            cells[:1] = _SPACE_BY_A_FIGURE.split(cells[0], MOST_COLUMNS)
        if lines[index].lstrip().startswith(("#", "//")):
            report.skip(Skip.HEADING, index + 1, lines[index].strip())
            height = 1
        elif any(cells):
            yield Row(index + 1, cells)
        index += height


def _has_a_figure_apart(line: str) -> bool:
    return _SPACE_BY_A_FIGURE.search(_SEPARATOR.split(line, 1)[0].strip()) is not None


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
