"""A clock for the whole game. It is told the time that each turn took, and reads none itself.

>>> clock = Clock.start("10+5").charge(0, timedelta(minutes=10, seconds=2)).add_increment(0)
>>> clock.left_ms, clock.penalties
((3000, 600000), (10, 0))
"""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from .pairs import with_seat

MILLISECOND, MINUTE_MS = timedelta(milliseconds=1), 60_000
PENALTY = 10
# By a clock's minutes: those past zero after which the game is lost.
OVERTIME_MINUTES = {3: 1, 10: 5, 20: 5, 25: 5}
INCREMENTS = (0, 5)
# By name: the minutes for the game, and the seconds added after each turn.
GAME_CLOCKS = {
    f"{minutes}+{seconds}": (minutes, seconds)
    for seconds in INCREMENTS
    for minutes in OVERTIME_MINUTES
}


@dataclass(frozen=True, slots=True)
class Clock:
    name: str
    # Below zero in overtime.
    left_ms: tuple[int, int]
    # The most minutes begun past zero: an increment gives back time, but no points.
    minutes_over: tuple[int, int] = (0, 0)

    @classmethod
    def start(cls, name: str) -> Self:
        if name not in GAME_CLOCKS:
            raise ValueError(f"A game's clock is one of {tuple(GAME_CLOCKS)}, not {name!r}")
        time_ms = GAME_CLOCKS[name][0] * MINUTE_MS
        return cls(name, (time_ms, time_ms))

    @property
    def overtime_ms(self) -> int:
        return OVERTIME_MINUTES[GAME_CLOCKS[self.name][0]] * MINUTE_MS

    @property
    def penalties(self) -> tuple[int, int]:
        return PENALTY * self.minutes_over[0], PENALTY * self.minutes_over[1]

    def time_to_lose(self, seat: int) -> timedelta:
        return (self.left_ms[seat] + self.overtime_ms) * MILLISECOND

    def charge(self, seat: int, time_used: timedelta) -> Self:
        left = max(self.left_ms[seat] - time_used // MILLISECOND, -self.overtime_ms)
        over = max(self.minutes_over[seat], -(left // MINUTE_MS))
        return replace(
            self,
            left_ms=with_seat(self.left_ms, seat, left),
            minutes_over=with_seat(self.minutes_over, seat, over),
        )

    def add_increment(self, seat: int) -> Self:
        left = self.left_ms[seat] + 1000 * GAME_CLOCKS[self.name][1]
        return replace(self, left_ms=with_seat(self.left_ms, seat, left))
