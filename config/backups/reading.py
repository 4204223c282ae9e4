"""Open a backup, and check all of it before any of it is used."""

import hashlib
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import BackupError, damaged, too_new
from .manifest import MANIFEST, SECRET_KEY, Manifest, member_for
from .schema import Schema

# What zipfile raises, according to where the damage lies.
UNREADABLE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, ValueError, OverflowError),
)


class Backup:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        # A backup that was unpacked and zipped again has gained a folder.
        found = [name for name in archive.namelist() if name.rpartition("/")[2] == MANIFEST]
        if len(found) != 1:
            raise BackupError(
                f"{archive.filename} is damaged, or is not a backup of Veillée: "
                f"it should hold one {MANIFEST}, and holds {len(found)}."
            )
        self.folder = found[0].removesuffix(MANIFEST)
        self.manifest = Manifest.from_json(b"".join(self.lines(MANIFEST)))
        self.schema = Schema(self.manifest.migrations)
        if self.schema.unknown:
            raise too_new(f"it has the migration {self.schema.unknown[0]}")
        self._check_tables()
        has_key = SECRET_KEY in self.manifest.sha256
        if has_key:
            self._check_member(SECRET_KEY)
        self.secret_key = b"".join(self.lines(SECRET_KEY)) if has_key else None

    def lines(self, name: str) -> Iterator[bytes]:
        try:
            with self.archive.open(self.folder + name) as member:
                yield from member
        except KeyError:
            raise damaged(f"{name} is missing") from None
        except UNREADABLE as error:
            raise damaged(f"{name} cannot be read ({error})") from None

    def _check_tables(self) -> None:
        if not self.schema.is_coherent:
            raise damaged("its list of migrations is incomplete")
        self.tables = self.schema.tables()
        expected = {table.name: table.columns for table in self.tables}
        listed = {name: contents.columns for name, contents in self.manifest.tables.items()}
        for name in sorted(expected.keys() | listed.keys()):
            if expected.get(name) != listed.get(name):
                raise damaged(f"the table {name} is not as its migrations make it")
            rows, due = self._check_member(member_for(name)), self.manifest.tables[name].rows
            if rows != due:
                raise damaged(f"the table {name} has {rows} rows instead of {due}")

    def _check_member(self, name: str) -> int:
        """Return its number of lines."""
        digest, count = hashlib.sha256(), 0
        for line in self.lines(name):
            digest.update(line)
            count += 1
        if digest.hexdigest() != self.manifest.sha256.get(name):
            raise damaged(f"{name} has changed since it was written")
        return count


@contextmanager
def checked_backup(path: Path) -> Iterator[Backup]:
    try:
        with path.open("rb") as file:
            start = file.read(16)
    except OSError as error:
        advice = " If it is an unpacked backup, zip it again." if path.is_dir() else ""
        raise BackupError(f"Cannot read {path}: {error.strerror}.{advice}") from None
    try:
        archive = zipfile.ZipFile(path)
    except UNREADABLE:
        raise _not_a_zip(path, start) from None
    with archive:
        yield Backup(archive)


def _not_a_zip(path: Path, start: bytes) -> BackupError:
    if not start:
        return damaged("the file is empty")
    if start.startswith(b"PK"):
        return damaged("its end is missing or altered, as after a copy that was cut short")
    kind = "an SQLite database, " if start.startswith(b"SQLite") else ""
    return BackupError(f"{path} is {kind}not a backup of Veillée: `backup` writes a zip file.")
