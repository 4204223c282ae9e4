import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

DRAFTS = ".veillee-*.partial"


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """Yield a file that only its owner can read, and that takes this name once it is on disk."""
    prefix, suffix = DRAFTS.split("*")
    descriptor, draft = tempfile.mkstemp(suffix, prefix, path.parent)
    try:
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
