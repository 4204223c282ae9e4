"""Whether the data folder can be written to, and reading a database in one that cannot."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import Error, connection

from accounts.shared.outages import READ_ONLY, UNWRITABLE, disk_trouble

# About what a move adds to SQLite's log.
PROBE_BYTES = 32 * 1024


def data_folder_trouble() -> str | None:
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as probe:
            probe.write(os.urandom(PROBE_BYTES))
    except OSError as error:
        is_forbidden = error.errno in (errno.EACCES, errno.EPERM)
        return READ_ONLY if is_forbidden else disk_trouble(error) or UNWRITABLE
    return None


def require_writable_data_folder() -> None:
    if trouble := data_folder_trouble():
        raise _cannot_write(trouble)


@contextmanager
def disk_errors_in_one_line() -> Iterator[None]:
    try:
        yield
    except (OSError, Error) as error:
        trouble = disk_trouble(error)
        if isinstance(error, Error) and connection.vendor != "sqlite":
            if trouble:
                raise CommandError(f"The disk of DATABASE_URL is {trouble}.") from None
        elif trouble or isinstance(error, PermissionError):
            if trouble := data_folder_trouble() or trouble:
                raise _cannot_write(trouble) from None
            raise CommandError(str(error)) from None
        raise


@contextmanager
def readable_database() -> Iterator[None]:
    """Read from a copy if need be: to open a database, SQLite creates a file beside it."""
    original = connection.settings_dict["NAME"]
    if connection.vendor != "sqlite" or not data_folder_trouble() or _can_read():
        yield
        return
    with tempfile.TemporaryDirectory(prefix="veillee-") as folder:
        try:
            copy = shutil.copyfile(original, Path(folder, "copy"))
            # The last transactions, after a crash.
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{original}-wal", f"{copy}-wal")
        except OSError as error:
            raise CommandError(
                f"Cannot copy {original} to {folder} (TMPDIR) to read it: {error.strerror}."
            ) from None
        connection.close()
        connection.settings_dict["NAME"] = copy
        try:
            yield
        finally:
            connection.close()
            connection.settings_dict["NAME"] = original


def _can_read() -> bool:
    try:
        connection.introspection.table_names()
    except Error:
        return False
    return True


def _cannot_write(trouble: str) -> CommandError:
    return CommandError(
        f"VEILLEE_DATA_DIR ({settings.DATA_DIR}) is {trouble}. "
        "`backup FILE` can still save the site to another disk."
    )
