"""When Python collects its garbage. A collection stops every socket while it runs."""

import gc
import sys
from datetime import timedelta

from django.utils import timezone

from accounts.evenings import next_closing

# Objects made between two young collections, which then take a millisecond or two.
YOUNG_OBJECTS = 2000
NEVER = 2**31 - 1
# A full one reads every socket. It waits until memory has grown this much since the last.
GROWTH, GROWTH_AROUND_THE_CLOSING = 1.25, 2
AROUND_THE_CLOSING = timedelta(minutes=2)


class Collector:
    """Takes over full collections, which a closed socket needs: it leaves 10 KB of old cycles."""

    def __init__(self) -> None:
        gc.collect()
        # Spare them the site's code.
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS, 2, NEVER)
        self.blocks = sys.getallocatedblocks()

    def collect_if_due(self) -> None:
        # Except on Linux, a move that arrived during the pause would be dated after it.
        earlier = timezone.now() - AROUND_THE_CLOSING
        is_closing = next_closing(earlier) - earlier < 2 * AROUND_THE_CLOSING
        growth = GROWTH_AROUND_THE_CLOSING if is_closing else GROWTH
        if sys.getallocatedblocks() > growth * self.blocks:
            gc.collect()
            self.blocks = sys.getallocatedblocks()
