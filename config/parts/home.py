"""The time left, and who is around."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.models import Player, here_since
from accounts.names import PlayerName
from accounts.shared.closing_time import next_closing
from championship.topics import ROUNDS
from games.chevalet.lobby import lobbies_of
from games.live import Part, Viewers, register
from games.news import TABLES
from games.own_games import avoided_by
from games.referees import Json
from games.templatetags.countdown import hours_left

MOST_NAMES, MOST_FOLLOWED = 18, 8
LATELY = timedelta(hours=6)


@register
class TimeLeft(Part):
    """The subject names a partial of the page."""

    name, topics, subjects = "time-left", (ROUNDS,), "candle|countdown"

    class State(NamedTuple):
        closes_at: datetime
        candle: int

    @property
    def template(self) -> str:  # type: ignore[override]
        return f"home.html#{self.subject}"

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        closes_at = next_closing(timezone.now())
        return dict.fromkeys(viewers.ids, self.State(closes_at, hours_left(closes_at)))


@register
class Company(Part):
    name, template = "company", "parts/company.html#company"

    class State(NamedTuple):
        here: tuple[PlayerName, ...]
        more_here: int
        earlier: tuple[PlayerName, ...]

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        since, avoided = here_since(), avoided_by(viewers)
        # Enough for whoever has the most to leave out, and for every viewer to be among them.
        enough = MOST_NAMES + 1 + max(map(len, avoided.values()), default=0)
        lately = Player.objects.filter(is_active=True, last_seen_at__gte=timezone.now() - LATELY)
        fields = ("pk", "name_key", "username", "last_seen_at")
        latest = list(lately.order_by("-last_seen_at", "pk").values_list(*fields)[:enough])
        here_ids = {pk for pk, *_, seen_at in latest if seen_at > since}
        here_count = len(here_ids)
        if here_count == enough:
            here_count = Player.objects.here().count()
            # A viewer is here, or was until an instant ago.
            here_ids |= {*viewers.ids, *_here_among(set().union(*avoided.values()))}
        states = {}
        for each in viewers.ids:
            left_out = {each, *avoided.get(each, ())}
            shown = [row for row in latest if row[0] not in left_out][:MOST_NAMES]
            here = sorted((key, name) for pk, key, name, _ in shown if pk in here_ids)
            states[each] = self.State(
                here=tuple(PlayerName(name) for _, name in here),
                more_here=max(0, here_count - len(left_out & here_ids) - len(here)),
                earlier=tuple(PlayerName(name) for pk, _, name, _ in shown if pk not in here_ids),
            )
        return states


def _here_among(player_ids: set[int]) -> Iterable[int]:
    return player_ids and Player.objects.here().filter(pk__in=player_ids).values_list(
        "pk", flat=True
    )


@register
class Opponents(Company):
    name, template = "opponents", "chevalet/lobby.html#opponents"


@register
class WaitingTables(Part):
    name, template, topics = "waiting-tables", "parts/company.html#tables", (TABLES,)

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        lobbies = lobbies_of(viewers.ids, avoided_by(viewers), with_running=False)
        return {each: len(lobby.waiting) for each, lobby in lobbies.items() if lobby.waiting}

    def context(self, state: int, viewers: Viewers) -> Json:
        return {"tables": state}


@register
class Followed(Part):
    name, template = "followed", "parts/company.html#followed"

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        # A block ends following, in both directions.
        follows = Player.followed.through.objects.filter(
            from_player__in=viewers.ids, to_player__is_active=True, to_player__deleted_at=None
        )
        rows = follows.values_list("to_player__last_seen_at", "to_player__username", "from_player")
        since, today = here_since(), timezone.localdate()
        followed: dict[int, list[tuple[PlayerName, date | None]]] = defaultdict(list)
        for seen_at, name, player_id in sorted(rows, reverse=True):
            if len(followed[player_id]) < MOST_FOLLOWED:
                day = None if seen_at > since else timezone.localdate(seen_at)
                followed[player_id].append((PlayerName(name), day))
        # With the date, as "today" becomes "yesterday".
        return {each: (today, *followed.get(each, ())) for each in viewers.ids}

    def context(self, state: tuple[Hashable, ...], viewers: Viewers) -> Json:
        return {"followed": state[1:]}
