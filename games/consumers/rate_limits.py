"""Rate limits for sockets. They are counted in memory, so that a move never waits for Redis."""

from functools import lru_cache
from time import monotonic

from django.conf import settings

from accounts.shared.rate_limits import throttled


class Bucket:
    """A token bucket. Only the event loop uses it, so it needs no lock."""

    __slots__ = ("a_second", "at", "left", "size")

    def __init__(self, size: int, a_second: float) -> None:
        self.size, self.a_second = size, a_second
        self.left, self.at = float(size), monotonic()

    def spend(self) -> None:
        now = monotonic()
        self.left, self.at = min(self.size, self.left + (now - self.at) * self.a_second), now
        if self.left < 1:
            raise throttled((1 - self.left) / self.a_second)
        self.left -= 1


# It outlives the player's sockets, or reconnecting would fill it.
@lru_cache(maxsize=4096)
def commands_of(player_id: int) -> Bucket:
    return Bucket(*settings.COMMANDS_OF_A_PLAYER)
