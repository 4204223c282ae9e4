"""A site must not be replaced under its players."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import sleep

from django.db import Error
from django.utils import timezone

from config.runtime.site_lock import site_lock
from games import heartbeat

from .errors import BackupError

RUNNING = "Veillée is running. Stop it, then restore."


@contextmanager
def site_stopped() -> Iterator[None]:
    """Refuse if the site is running, and keep `serve` from starting meanwhile."""
    with site_lock(shared=False, otherwise=BackupError(RUNNING)):
        if _is_beating():
            raise BackupError(RUNNING)
        yield


def _is_beating() -> bool:
    """Web processes may be on other machines. A recent beat may also be their last."""
    try:
        beat = heartbeat.last_heartbeat()
    except Error:
        # No site can run on a database that is empty or broken.
        return False
    if timezone.now() - beat > 3 * heartbeat.STALE_AFTER:
        return False
    for _ in range(heartbeat.STALE_AFTER // heartbeat.INTERVAL):
        sleep(heartbeat.INTERVAL.total_seconds())
        if heartbeat.last_heartbeat() != beat:
            return True
    return False
