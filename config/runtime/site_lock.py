from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks


@contextmanager
def site_lock(*, shared: bool, otherwise: Exception) -> Iterator[None]:
    """Hold the data folder, which a running site and a restore both do."""
    with (settings.DATA_DIR / "serve.lock").open("ab") as lock:
        if not locks.lock(lock, locks.LOCK_NB | (locks.LOCK_SH if shared else locks.LOCK_EX)):
            raise otherwise
        yield
