import logging
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)


@contextmanager
def isolated(subject: object) -> Iterator[None]:
    """Log a failure and go on: one broken game or round must not hold up all the others."""
    try:
        yield
    except Exception:
        logger.exception("The sweep failed on %s, and will try again", subject)
