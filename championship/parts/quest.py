"""The quest's page, and the pages that only a closing changes."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from accounts.names import PlayerName
from championship.boards import BOARDS
from championship.excerpts import Excerpt, Row, gate_passers
from championship.models import Quest, Round, Trophy
from championship.quest import ROWS_SHOWN, standing_of
from championship.topics import RESULTS
from games.live import Part, Viewers, read_once, register
from games.news import MINE
from games.referees import Json


class OwnTrophy(NamedTuple):
    month: date
    quest_id: int
    rank: int
    prize: int


def trophies_by_player(trophies: QuerySet[Trophy]) -> dict[int, tuple[OwnTrophy, ...]]:
    """Return each player's, the latest first."""
    found = defaultdict(list)
    fields = ("player", "quest__month", "quest", "rank", "prize")
    for player_id, *trophy in trophies.values_list(*fields).order_by():
        found[player_id].append(OwnTrophy(*trophy))
    return {player_id: tuple(sorted(own, reverse=True)) for player_id, own in found.items()}


@read_once
def quest_with(viewers: Viewers, quest_id: str) -> Quest | None:
    return Quest.objects.filter(pk=quest_id).first()


class QuestPart(Part):
    subjects = "[0-9]{1,9}"


@register
class QuestDeadline(QuestPart):
    name, template, topics = "quest-deadline", "championship/quest.html#deadline", (RESULTS,)

    class State(NamedTuple):
        closes_at: datetime
        is_closed: bool

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        quest = quest_with(viewers, self.subject)
        state = quest and self.State(quest.closes_at, quest.closed_at is not None)
        return dict.fromkeys(viewers.ids, state)


@register
class QuestStanding(QuestPart):
    name, template, topics = "quest", "championship/quest.html#standing", (RESULTS, MINE)

    class State(NamedTuple):
        standing: Excerpt | None

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        quest, passers = quest_with(viewers, self.subject), gate_passers(viewers.ids, BOARDS)
        standing = standing_of(quest) if quest and passers else []
        places = {
            player_id: (rank, total)
            for rank, (player_id, total) in enumerate(standing, start=1)
            if rank <= ROWS_SHOWN or player_id in passers
        }
        names = dict(Player.objects.filter(pk__in=places).values_list("pk", "username"))
        rows = {pk: Row(rank, PlayerName(names[pk]), total) for pk, (rank, total) in places.items()}
        top = tuple(rows.values())[:ROWS_SHOWN]
        return {
            each: self.State(Excerpt(top, 0, rows.get(each)) if each in passers else None)
            for each in viewers.ids
        }


@register
class Trophies(Part):
    name, template, topics = "trophies", "championship/quest.html#trophies", (RESULTS,)

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        return trophies_by_player(Trophy.objects.filter(player__in=viewers.ids))

    def context(self, state: tuple[OwnTrophy, ...], viewers: Viewers) -> Json:
        return {"trophies": state}


@register
class Closings(Part):
    """It shows nothing. A page that few leave open fetches itself once when it changes."""

    name, template, topics = "closings", "championship/closings.html", (RESULTS,)

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        latest = Round.objects.closed().values_list("closes_at", flat=True).first()
        return dict.fromkeys(viewers.ids, latest)

    def context(self, state: datetime, viewers: Viewers) -> Json:
        return {}
