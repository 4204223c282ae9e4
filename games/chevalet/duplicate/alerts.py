from collections.abc import Iterator
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts.names import PlayerName
from games.alerts import ROOM, Alert, Opponent
from games.live import Viewers

from .models import Mode, Participant, Room
from .models.rooms import UNFINISHED

# A room that has stood still for longer calls nobody.
LIVELY_FOR = timedelta(hours=2)


def rooms_that_wait(viewers: Viewers) -> Iterator[tuple[int, Alert]]:
    """Call the players of a room who are elsewhere on the site."""
    since = timezone.now() - LIVELY_FOR
    rooms = Room.objects.filter(UNFINISHED, mode=Mode.ROOM, changed_at__gt=since)
    places = Participant.objects.filter(
        room__in=rooms, player__in=viewers.ids, has_left=False, is_on_paper=False
    ).exclude(room__host=F("player"))
    for player_id, code, host in places.values_list("player", "room__code", "room__host__username"):
        yield player_id, Alert(ROOM, code, Opponent(PlayerName(host)), None, leads_there=True)
