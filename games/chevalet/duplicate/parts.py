from collections import defaultdict
from collections.abc import Hashable, Mapping
from datetime import date, timedelta
from typing import NamedTuple

from accounts.names import PlayerName
from accounts.shared.closing_time import closing_on
from games.live import Part, Viewers, register
from games.news import MINE
from games.own_games import avoided_by
from games.referees import Json

from .days import today
from .events import ROOMS
from .models import Participant, Phase, Room
from .models.rooms import UNFINISHED
from .rooms import open_rooms
from .scoring import percentage

MOST_LISTED = 20


class Listed(NamedTuple):
    code: str
    host: PlayerName
    mode: str
    is_waiting: bool
    turn_time: timedelta | None
    variant: str
    is_strict: bool
    evening: date | None

    @classmethod
    def of(cls, room: Room) -> "Listed":
        host, is_waiting = PlayerName(room.host.username), room.phase == Phase.WAITING
        terms = (room.turn_time, room.draw.variant, room.is_strict, room.evening)
        return cls(room.code, host, room.mode, is_waiting, *terms)


@register
class Rooms(Part):
    """A player's games in progress, and the rooms that they may join."""

    name, template, topics = "rooms", "duplicate/lobby.html#rooms", (ROOMS, MINE)

    class State(NamedTuple):
        mine: tuple[Listed, ...]
        open: tuple[Listed, ...]

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        running = Room.objects.filter(UNFINISHED).select_related("host", "draw")
        mine: dict[int, dict[int, Listed]] = defaultdict(dict)
        for room in running.filter(host__in=viewers.ids):
            mine[room.host_id][room.pk] = Listed.of(room)
        places = Participant.objects.filter(
            player__in=viewers.ids, room__in=running, has_left=False
        )
        for place in places.select_related("room__host", "room__draw"):
            mine[place.player_id or 0][place.room_id] = Listed.of(place.room)
        public = list(open_rooms().select_related("host", "draw")[:MOST_LISTED])
        return {
            each: self.State(
                tuple(listed for _, listed in sorted(mine[each].items(), reverse=True)),
                tuple(
                    Listed.of(room)
                    for room in public
                    if room.pk not in mine[each]
                    and room.host_id not in avoided_by(viewers).get(each, ())
                ),
            )
            for each in viewers.ids
        }


@register
class GameOfTheDay(Part):
    name, template, topics = "duplicate-day", "duplicate/lobby.html#day", (ROOMS, MINE)

    class State(NamedTuple):
        evening: date
        has_begun: bool = False
        # Once finished.
        percentage: float | None = None

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        evening = today()
        states = dict.fromkeys(viewers.ids, self.State(evening))
        places = Participant.objects.filter(room__evening=evening, room__host__in=viewers.ids)
        for player_id, phase, total, tops in places.values_list(
            "room__host", "room__phase", "total", "room__tops_total"
        ):
            share = percentage(total, tops) if phase == Phase.FINISHED else None
            states[player_id] = self.State(evening, phase != Phase.WAITING, share)
        return states

    def context(self, state: State, viewers: Viewers) -> Json:
        return {**state._asdict(), "closes_at": closing_on(state.evening)}
