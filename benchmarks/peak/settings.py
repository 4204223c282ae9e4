"""The site's settings, with a closing hour that `scene.ring_the_bell` can move.

A false clock would do too, but would slow every reading of the time.
"""

import threading
import time
from contextlib import suppress
from datetime import time as time_of_day

from accounts.shared import closing_time
from config.settings import *  # noqa: F403
from config.settings import DATA_DIR

CLOSING_TIME_FILE = DATA_DIR / "closing-time"


def _read_closing_time() -> None:
    with suppress(FileNotFoundError, ValueError):
        closing_time.CLOSING_TIME = time_of_day.fromisoformat(CLOSING_TIME_FILE.read_text())


def _follow_closing_time() -> None:
    while True:
        time.sleep(1)
        _read_closing_time()


_read_closing_time()
threading.Thread(target=_follow_closing_time, daemon=True).start()
