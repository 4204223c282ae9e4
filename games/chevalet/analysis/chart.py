"""The score chart's geometry: both scores above an axis, and the points missed below it."""

from games.referees import Json

from .reviews import ReviewedTurn

# Whole units, which no language writes with a comma. The page stretches them to fit.
COLUMN, AXIS, HEIGHT = 10, 700, 1000
RULED_EVERY = 100


def chart_of(turns: list[ReviewedTurn]) -> Json:
    highest = max([RULED_EVERY, *(max(turn.points) for turn in turns)]) * 1.05
    worst = max([1, *(turn.missed for turn in turns)])

    def level(points: int) -> int:
        return AXIS - round(AXIS * points / highest)

    def line(seat: int) -> str:
        corners = (f"{turn.number * COLUMN},{level(turn.points[seat])}" for turn in turns)
        return " ".join([f"0,{AXIS}", *corners])

    columns = [
        {
            "turn": turn,
            "x": (turn.number - 1) * COLUMN,
            "depth": (HEIGHT - AXIS) * turn.missed // worst,
        }
        for turn in turns
    ]
    return {
        "width": max(1, len(turns)) * COLUMN,
        "height": HEIGHT,
        "axis": AXIS,
        "column": COLUMN,
        "rules": [level(points) for points in range(0, int(highest), RULED_EVERY)],
        "lines": [line(0), line(1)],
        "columns": columns,
    }
