"""When Python collects its garbage. A collection stops every socket while it runs."""

import gc
import sys

from accounts.shared.closing_time import is_around_the_closing

YOUNG_OBJECTS = 2000
NEVER = 2**31 - 1
# A full collection reads every socket. It waits until memory has grown this much since the last,
# not counting what new connections hold.
GROWTH, GROWTH_AROUND_THE_CLOSING = 1.25, 2
# Between what a page holds (450) and what a game holds (720).
BLOCKS_A_CONNECTION = 600


class Collector:
    """Takes over full collections, which a closed socket needs: it leaves 10 KB of old cycles."""

    def __init__(self) -> None:
        gc.collect()
        # Objects made at start-up are never collected, so need not be read.
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS, 2, NEVER)
        self.blocks, self.connections = sys.getallocatedblocks(), 0

    def collect_young(self) -> None:
        """Call this several times a second, so that each call takes about a millisecond.

        Python waits for the number of objects to grow. Idle sockets only replace theirs, so by
        then it would have tens of thousands to read.
        """
        gc.collect(1)

    def collect_if_due(self, connections: int) -> None:
        # Except on Linux, a move that arrived during the pause would be dated after it.
        growth = GROWTH_AROUND_THE_CLOSING if is_around_the_closing() else GROWTH
        expected = self.blocks + BLOCKS_A_CONNECTION * (connections - self.connections)
        if sys.getallocatedblocks() > growth * expected:
            gc.collect()
            self.blocks, self.connections = sys.getallocatedblocks(), connections
