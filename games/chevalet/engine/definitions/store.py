"""The definitions' file. Each look-up opens it anew, so no process holds it or its contents."""

import json
import sqlite3
from collections.abc import Collection, Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ..hunspell import Entry
from ..spelling import fold
from .senses import Senses


class Article(NamedTuple):
    # The headword, and the dictionary's rules that inflect it, or those that probably would.
    entry: Entry
    senses: Senses


def key_of(headword: str) -> str:
    """Without its hyphens, so that « week-end » defines the WEEKEND of the 1990 spelling."""
    return fold(headword).replace("-", "")


def write(path: Path, articles: Iterable[Article]) -> None:
    rows = (
        (key_of(stem), stem, " ".join(flags), json.dumps(senses, ensure_ascii=False))
        for (stem, flags), senses in articles
    )
    with closing(sqlite3.connect(path)) as database, database:
        # A file that is left half written is thrown away.
        database.execute("PRAGMA journal_mode = OFF")
        database.execute(
            "CREATE TABLE article (key, headword, flags, senses, PRIMARY KEY (key, headword)) "
            "WITHOUT ROWID"
        )
        database.executemany("INSERT INTO article VALUES (?, ?, ?, ?)", rows)


def read(path: Path, keys: Collection[str]) -> list[Article] | None:
    """Return the articles under these keys, or None if the file is missing or damaged."""
    marks = ", ".join("?" * len(keys))
    query = f"SELECT headword, flags, senses FROM article WHERE key IN ({marks})"  # noqa: S608
    try:
        if not path.exists():
            return None
        with closing(sqlite3.connect(path)) as database:
            return [
                Article(Entry(stem, tuple(flags.split())), Senses(*map(tuple, json.loads(senses))))
                for stem, flags, senses in database.execute(query, list(keys))
            ]
    except (OSError, ValueError, sqlite3.Error):
        return None
