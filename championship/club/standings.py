"""The standings of paired rounds. Nothing here needs Django."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

# What a bye is won by, and a missed round lost by.
FORFEIT = 50


class Pairing(NamedTuple):
    """`first` starts. With no `second`, they have a bye."""

    first: int
    second: int | None
    # For `first`: 1, 0.5 or 0, or None until there is a result.
    share: float | None = None
    difference: int = 0


@dataclass
class Standing:
    player: int
    rank: int = 0
    wins: float = 0
    difference: int = 0
    # Those with a result, missed ones included.
    rounds: int = 0
    missed: int = 0
    byes: int = 0
    # Games started, less games in which the opponent did.
    starts: int = 0
    opponents: list[int] = field(default_factory=list)

    def count(self, share: float, difference: int) -> None:
        self.wins += share
        self.difference += difference
        self.rounds += 1

    @property
    def mark(self) -> float:
        return round(100 * self.wins / self.rounds, 2) if self.rounds else 0.0


def standings_after(
    rounds: Sequence[Sequence[Pairing]], players: Iterable[int] = ()
) -> list[Standing]:
    """Rank these players and all who were paired. Equals keep their order, and share a rank."""
    paired = [it for tables in rounds for table in tables for it in table[:2] if it is not None]
    lines = {player: Standing(int(player)) for player in map(int, [*players, *paired])}
    for tables in rounds:
        for table in tables:
            _count(table, lines)
        for absent in lines.keys() - {it for table in tables for it in (table.first, table.second)}:
            lines[absent].count(0, -FORFEIT)
            lines[absent].missed += 1
    ranked = sorted(lines.values(), key=_merit, reverse=True)
    for index, line in enumerate(ranked):
        is_tied = index > 0 and _merit(line) == _merit(ranked[index - 1])
        line.rank = ranked[index - 1].rank if is_tied else index + 1
    return ranked


def _merit(line: Standing) -> tuple[float, int]:
    return line.wins, line.difference


def _count(table: Pairing, lines: dict[int, Standing]) -> None:
    first = lines[table.first]
    if table.second is None:
        first.count(1, FORFEIT)
        first.byes += 1
        return
    second = lines[table.second]
    first.opponents.append(second.player)
    second.opponents.append(first.player)
    first.starts += 1
    second.starts -= 1
    if table.share is not None:
        first.count(table.share, table.difference)
        second.count(1 - table.share, -table.difference)
