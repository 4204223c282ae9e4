from collections.abc import Hashable, Mapping
from datetime import date
from typing import NamedTuple

from accounts.chat.reading import Line, lines_by_reader, lines_of, on_show
from accounts.chat.writing import WALL
from championship.boards import BOARDS
from championship.excerpts import gate_passers
from games.live import Part, Viewers, register
from games.news import MINE
from games.own_games import avoided_by

LINES_SHOWN = 20


@register
class Wall(Part):
    """The latest messages. The subject is the evening's date."""

    name, template, topics = "wall", "championship/wall.html#latest", (WALL + ":{}", MINE)
    subjects = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    class State(NamedTuple):
        evening: date
        lines: tuple[Line, ...]
        has_more: bool
        # Only if they wrote one of the lines, so that all the others share a rendering.
        reader_id: int | None

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        try:
            evening = date.fromisoformat(self.subject)
        except ValueError:
            return {}
        latest = lines_of(on_show(evening=evening)[: LINES_SHOWN + 1])
        readers = gate_passers(viewers.ids, BOARDS)
        seen = lines_by_reader(latest[:LINES_SHOWN], readers, avoided_by(viewers))
        authors = {line.author_id for line in latest}
        return {
            each: self.State(
                evening, lines, len(latest) > LINES_SHOWN, each if each in authors else None
            )
            for each, lines in seen.items()
        }
