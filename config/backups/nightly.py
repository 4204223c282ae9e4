"""One backup a night. A site that was off at that hour makes it up when it is next on."""

import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.utils import timezone

from .files import DRAFTS
from .writing import back_up, backup_folder

HOUR = timedelta(hours=4)
NIGHTLIES = "nightly-????-??-??.zip"
SECONDS_TO_ABANDON_A_DRAFT = 3600


def is_due() -> bool:
    return settings.NIGHTLY_BACKUPS > 0 and not _tonights().exists()


def back_up_if_due() -> Path | None:
    """Return the new backup. Old ones go only once it is safe on disk."""
    folder = backup_folder()
    with (folder / ".nightly.lock").open("ab") as lock:
        if not locks.lock(lock, locks.LOCK_NB | locks.LOCK_EX) or not is_due():
            return None
        _remove_abandoned_drafts(folder)
        back_up(path := _tonights())
        _set_aside_later_than(path)
        others = sorted(set(folder.glob(NIGHTLIES)) - {path}, reverse=True)
        for old in others[settings.NIGHTLY_BACKUPS - 1 :]:
            old.unlink()
        return path


def _tonights() -> Path:
    return Path(settings.BACKUP_DIR, f"nightly-{timezone.localtime() - HOUR:%Y-%m-%d}.zip")


def _set_aside_later_than(tonights: Path) -> None:
    """Such a backup would pass for the newest, and then for the one of its own night.

    It is never deleted: the clock that is wrong may be today's.
    """
    for path in sorted(tonights.parent.glob(NIGHTLIES)):
        if path > tonights:
            path.rename(path.with_name(f"misdated-{path.name}"))


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(DRAFTS):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > SECONDS_TO_ABANDON_A_DRAFT:
                draft.unlink()
