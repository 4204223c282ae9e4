"""Which messages a player sees."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.names import PlayerName

from .models import ChatSettings, Message, WallPhrase


class Line(NamedTuple):
    id: int
    author_id: int
    author: PlayerName
    portrait: str
    phrase: str
    text: str
    created_at: datetime

    @property
    def wording(self) -> str:
        return self.text or str(WallPhrase(self.phrase).label)


def on_show(**place: object) -> QuerySet[Message]:
    """Return a place's messages, the latest first."""
    settings, is_shown = ChatSettings.get_solo(), Q(text="")
    if settings.allows_text:
        is_shown |= Q(created_at__gt=timezone.now() - timedelta(days=settings.days_kept))
    messages = Message.objects.filter(is_shown, is_removed=False, author__is_active=True, **place)
    return messages.order_by("-pk")


def seen_by(player: Player, **place: object) -> QuerySet[Message]:
    messages = on_show(**place).exclude(author__in=player.avoided()).exclude(reported_by=player)
    return messages.select_related("author")


def lines_of(messages: QuerySet[Message]) -> list[Line]:
    fields = ("pk", "author", "author__username", "author__portrait", "phrase", "text")
    return [
        Line(pk, author_id, PlayerName(name), *rest)
        for pk, author_id, name, *rest in messages.values_list(*fields, "created_at")
    ]


def lines_by_reader(
    lines: list[Line], player_ids: Collection[int], avoided: Mapping[int, set[int]]
) -> dict[int, tuple[Line, ...]]:
    """Do as `seen_by` for many players at once."""
    reported = _reported(player_ids, (line.id for line in lines if line.text))
    return {
        each: tuple(
            line
            for line in lines
            if line.author_id not in avoided.get(each, ()) and line.id not in reported[each]
        )
        for each in player_ids
    }


def _reported(player_ids: Collection[int], message_ids: Iterable[int]) -> dict[int, set[int]]:
    reports = Message.reported_by.through.objects.filter(
        player__in=player_ids, message__in=list(message_ids)
    )
    found = defaultdict(set)
    for player_id, message_id in reports.values_list("player", "message"):
        found[player_id].add(message_id)
    return found
