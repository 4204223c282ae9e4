"""The site's file of definitions. It is in the cache folder, so no backup holds it."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.files import locks

from games.chevalet.engine.definitions import building, store

# Several times the file's size: the last of a disk is better left to the games.
LEAST_FREE_BYTES = 100_000_000


def path() -> Path:
    # Each recipe has its own name, as Windows cannot replace a file that is being read.
    return Path(settings.CACHE_DIR, "definitions", f"{building.recipe()}.sqlite3")


def are_built() -> bool:
    return store.read(path(), ["MOT"]) is not None


def build(glosses: building.Glosses) -> bool:
    """Make the file, and say whether that was needed. It takes its name only once it is whole."""
    folder = path().parent
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if are_built():
            return False
        draft = folder / "draft.sqlite3"
        _remove_files(folder)
        if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
            raise OSError(errno.ENOSPC, f"less than {LEAST_FREE_BYTES // 10**6} MB is free")
        try:
            store.write(draft, building.make_articles(glosses))
            os.replace(draft, path())
        finally:
            draft.unlink(missing_ok=True)
        return True


def _remove_files(folder: Path) -> None:
    """Those of an earlier release, and the draft of a build that was killed."""
    for file in folder.glob("*.sqlite3"):
        with suppress(PermissionError):
            file.unlink()
