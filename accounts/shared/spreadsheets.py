"""CSV in the form that a French Excel opens with a double click."""

import csv
import re
from typing import IO, Any

BYTE_ORDER_MARK = "\ufeff"
# Excel would make a number, a date, a truth value or a formula of anything else.
PLAINLY_TEXT = re.compile(r"(?!(vrai|faux|true|false)$)[^\W\d_]\D*", re.IGNORECASE)


def excel_writer(file: IO[str]) -> Any:
    file.write(BYTE_ORDER_MARK)
    return csv.writer(file, delimiter=";")


def as_text(name: str) -> str:
    """Quote a name as a constant: the one form that Excel keeps as text and shows unchanged."""
    return name if PLAINLY_TEXT.fullmatch(name) else '="{}"'.format(name.replace('"', '""'))
