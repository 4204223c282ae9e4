"""Compare what the players were told with what the database holds."""

from collections.abc import Iterator

from benchmarks.load.pages import Json
from benchmarks.load.tables import Acknowledged


def problems_in(stored: Json, acknowledged: list[Acknowledged]) -> Iterator[str]:
    told = {(move.code, move.number, move.command) for move in acknowledged}
    kept = set(map(tuple, stored["moves"]))
    for code, number, command in sorted(told - kept):
        yield f"Game {code}: move {number} ({command}) was acknowledged, and is missing"
    for code, number, command in sorted(kept - told):
        if command == "timeout":
            yield f"Game {code}: a player ran out of time at move {number}"
        else:
            yield f"Game {code}: move {number} ({command}) is doubled, or was never acknowledged"
    due, paid = stored["prizes_due"], stored["prizes_paid"]
    if paid != due or not due:
        yield f"The prizes due, by player, were {due}, and those paid {paid}"
