"""From a file, or from pasted text, to rows of cells."""

import csv
import io
import unicodedata
import zipfile
from collections import Counter
from itertools import islice

from django.utils.translation import gettext as _

from games.chevalet.engine.importing.decoding import decode
from games.chevalet.engine.importing.report import Cause, NotAWordList

MOST_BYTES, MOST_UNPACKED_BYTES = 2_000_000, 30_000_000
MOST_ROWS, MOST_COLUMNS = 5000, 100
SEPARATORS = "\t;,|"

Rows = list[list[str]]


class BadList(ValueError):
    """Its message is for the person who gave the list."""


def rows_of_file(content: bytes) -> list[Rows]:
    """Return the rows of each sheet. A CSV file has one."""
    if len(content) > MOST_BYTES:
        raise BadList(_("Ce fichier dépasse %d Mo.") % (MOST_BYTES // 1_000_000))
    if content.startswith(b"PK"):
        return _sheets_of_workbook(content)
    try:
        return [rows_of_text(decode(content)[0] if content else "")]
    except NotAWordList as error:
        if error.cause is Cause.UNSURE_ENCODING:
            message = _(
                "Les accents de la ligne %d sont illisibles. Enregistrez en xlsx, ou en CSV UTF-8."
            )
            raise BadList(message % (error.line or 1)) from None
        raise _unknown_format() from None


def rows_of_text(text: str) -> Rows:
    lines = text.replace("\0", "").splitlines(keepends=True)
    _check_length(filled := sum(bool(line.strip(f"{SEPARATORS} \r\n")) for line in lines))
    # The one that most lines have. A comma comes last, as it also stands in "Dupont, Marcel".
    counts = Counter({sign: sum(sign in line for line in lines) for sign in SEPARATORS})
    if 2 * counts[","] < filled:
        del counts[","]
    separator = next((it for it in SEPARATORS if 2 * counts[it] > max(counts.values())), ";")
    try:
        return [[_tidy(cell) for cell in row] for row in csv.reader(lines, delimiter=separator)]
    except csv.Error:
        raise _unknown_format() from None


def _sheets_of_workbook(content: bytes) -> list[Rows]:
    # Late, as it takes a while to load and is seldom needed.
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise BadList(_("Ce classeur est trop grand : copiez-en seulement les noms."))
        book, sheets = load_workbook(io.BytesIO(content), read_only=True, data_only=True), []
        for sheet in (it for it in book.worksheets if it.sheet_state == "visible"):
            # Some programs write a wrong size, which would cut the sheet short.
            sheet.reset_dimensions()
            rows = islice(sheet.iter_rows(values_only=True, max_col=MOST_COLUMNS), 4 * MOST_ROWS)
            sheets.append([[_tidy("" if it is None else str(it)) for it in row] for row in rows])
            _check_length(sum(map(any, sheets[-1])))
    except BadList:
        raise
    # A damaged workbook raises whatever its zip or its XML does.
    except Exception:
        raise _unknown_format() from None
    return sheets


def _tidy(cell: str) -> str:
    # A Mac may write an accent apart from its letter, and a web page leaves unseen signs.
    seen = (sign for sign in cell if unicodedata.category(sign) != "Cf")
    return " ".join(unicodedata.normalize("NFC", "".join(seen)).split())


def _check_length(rows: int) -> None:
    if rows > MOST_ROWS:
        raise BadList(_("Cette liste dépasse %d lignes.") % MOST_ROWS)


def _unknown_format() -> BadList:
    return BadList(
        _("Ce fichier ne se lit pas. Enregistrez-le en xlsx ou en CSV, ou copiez ses noms.")
    )
