import hashlib
import zipfile
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import Error
from django.utils import timezone

from .errors import BackupError
from .files import written_whole
from .manifest import MANIFEST, SECRET_KEY, Contents, Manifest, member_for
from .schema import Schema
from .snapshot import snapshot

LINES_AT_A_TIME = 500


def back_up(path: Path) -> Manifest:
    """Write the site as it stands at one instant. It may be running, or not yet migrated."""
    try:
        _check_replaceable(path)
        with written_whole(path) as file:
            return write_backup(file)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from None
    except Error as error:
        raise BackupError(f"Cannot read the database: {error}") from None


def write_backup(file: IO[bytes]) -> Manifest:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, snapshot():
        return _fill(archive)


def back_up_as(name: str) -> Path:
    """Write a backup among those that the site keeps."""
    path: Path = backup_folder() / f"{name}.zip"
    back_up(path)
    return path


def backup_folder() -> Path:
    folder: Path = settings.BACKUP_DIR
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BackupError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    return folder


def timestamp() -> str:
    return f"{timezone.localtime():%Y-%m-%d-%H%M%S}"


def _check_replaceable(path: Path) -> None:
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return
    if path.is_file() and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if MANIFEST in archive.namelist():
                return
    raise BackupError(f"{path} exists and is not a backup. Choose another name.")


def _fill(archive: zipfile.ZipFile) -> Manifest:
    schema = Schema.of_the_database()
    if not schema.migrations:
        raise BackupError(
            "There is no site to back up: the database is empty. "
            "Are VEILLEE_DATA_DIR and DATABASE_URL the same as for the site?"
        )
    if schema.unknown:
        raise BackupError(
            f"A newer release of Veillée has migrated the database ({schema.unknown[0]}), "
            "and only it can back it up."
        )
    manifest = Manifest(timezone.now(), schema.migrations, tables={}, sha256={})
    for table in schema.tables():
        name = member_for(table.name)
        manifest.sha256[name], rows = _add(archive, name, table.lines())
        manifest.tables[table.name] = Contents(table.columns, rows)
    # A key given in the environment is the owner's to keep.
    key_file = settings.DATA_DIR / SECRET_KEY
    if key_file.exists() and key_file.read_text().strip() == settings.SECRET_KEY:
        manifest.sha256[SECRET_KEY], _ = _add(archive, SECRET_KEY, [settings.SECRET_KEY])
    _add(archive, MANIFEST, [manifest.as_json()])
    return manifest


def _add(archive: zipfile.ZipFile, name: str, lines: Iterable[str]) -> tuple[str, int]:
    """Return the new member's digest and its number of lines."""
    entry = zipfile.ZipInfo(name, timezone.localtime().timetuple()[:6])
    entry.compress_type = archive.compression
    digest, count, lines = hashlib.sha256(), 0, iter(lines)
    with archive.open(entry, "w", force_zip64=True) as member:
        while batch := list(islice(lines, LINES_AT_A_TIME)):
            content = "".join(batch).encode()
            member.write(content)
            digest.update(content)
            count += len(batch)
    return digest.hexdigest(), count
