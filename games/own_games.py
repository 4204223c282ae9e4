"""What several live parts read about their viewers."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.blocks import avoided_ids

from .live import Viewers, read_once
from .models import Seat, Status
from .referees import is_solo


class OwnSeat(NamedTuple):
    game_id: int
    place: int
    is_awaited: bool
    # The game's, from here on.
    code: str
    kind: str
    status: str
    to_move: int | None
    move_count: int
    deadline: datetime | None
    turn_time: timedelta | None
    sealed_until: datetime | None
    is_struck_off: bool
    source: str
    is_quick: bool
    game_clock: str

    @property
    def is_late(self) -> bool:
        return self.sealed_until is not None and self.sealed_until <= timezone.now()

    @property
    def takes_turns(self) -> bool:
        return self.status == Status.PLAYING and not is_solo(self.kind)


@read_once
def unseen_seats(viewers: Viewers) -> dict[int, list[OwnSeat]]:
    """Return the seats whose game goes on, or has ended without its player seeing it."""
    seats = Seat.objects.filter(player__in=viewers.ids, has_seen_the_end=False).order_by()
    fields = ("game", "index", "is_awaited", *(f"game__{name}" for name in OwnSeat._fields[3:]))
    by_player = defaultdict(list)
    for player_id, *seat in seats.values_list("player", *fields):
        by_player[player_id].append(OwnSeat(*seat))
    return {player_id: sorted(own) for player_id, own in by_player.items()}


@read_once
def avoided_by(viewers: Viewers) -> dict[int, set[int]]:
    return avoided_ids(viewers.ids)
