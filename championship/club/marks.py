"""A meeting's marks and a season's table. Neither is stored, so both follow every correction."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from accounts.models import Player
from accounts.names import PlayerName
from games.chevalet.duplicate.models import Participant, Room
from games.chevalet.duplicate.scoring import percentage, rank_of

from .models import Meeting, Season, Table
from .rounds import pairings_of
from .standings import Standing, standings_after

FULL_MARK = 100.0


def standings_in(meeting_ids: Collection[int]) -> dict[int, list[Standing]]:
    rounds: dict[int, dict[int, list[Table]]] = defaultdict(lambda: defaultdict(list))
    started = Table.objects.filter(round__meeting__in=meeting_ids, round__started_at__isnull=False)
    for table in started.select_related("round").order_by("round", "number"):
        rounds[table.round.meeting_id][table.round_id].append(table)
    return {
        meeting_id: standings_after([pairings_of(tables) for tables in by_round.values()])
        for meeting_id, by_round in rounds.items()
    }


def marks_in(meeting_ids: Collection[int]) -> dict[int, dict[int, float]]:
    """Return each meeting's marks, by player. Only those who have played have one."""
    marks = {
        meeting_id: {line.player: line.mark for line in lines}
        for meeting_id, lines in standings_in(meeting_ids).items()
    }
    rooms = Room.objects.filter(meeting_game__meeting__in=meeting_ids, tops_total__gt=0)
    tops, totals = Counter[int](), Counter[tuple[int, int]]()
    for meeting_id, tops_total in rooms.values_list("meeting_game__meeting", "tops_total"):
        tops[meeting_id] += tops_total
    players = Participant.objects.filter(room__in=rooms, player__isnull=False)
    for *key, total in players.values_list("room__meeting_game__meeting", "player", "total"):
        totals[key[0], key[1]] += total
    for (meeting_id, player_id), total in totals.items():
        # Solos can take a total above the tops.
        mark = min(FULL_MARK, percentage(total, tops[meeting_id]))
        marks.setdefault(meeting_id, {})[player_id] = mark
    return marks


def names_of(player_ids: Collection[int]) -> dict[int, PlayerName]:
    players = Player.objects.filter(pk__in=player_ids).order_by("name_key")
    return {pk: PlayerName(name) for pk, name in players.values_list("pk", "username")}


class Mark(NamedTuple):
    value: float
    counts: bool


class SeasonLine(NamedTuple):
    rank: int
    player_id: int
    player: PlayerName
    total: float
    attendance: int
    # For each of the season's meetings.
    marks: tuple[Mark | None, ...]


class SeasonTable(NamedTuple):
    meetings: list[Meeting]
    lines: list[SeasonLine]


def table_of(season: Season) -> SeasonTable:
    closed = Meeting.objects.filter(
        closed_at__isnull=False, starts_at__date__range=(season.first_day, season.last_day)
    )
    marks = marks_in(list(closed.values_list("pk", flat=True)))
    meetings = list(closed.filter(pk__in=marks).order_by("starts_at", "pk"))
    lines = []
    for player_id, name in names_of({it for each in marks.values() for it in each}).items():
        own = {it.pk: marks[it.pk][player_id] for it in meetings if player_id in marks[it.pk]}
        best = sorted(own, key=lambda pk: -own[pk])[: season.marks_counted]
        row = tuple(Mark(own[it.pk], it.pk in best) if it.pk in own else None for it in meetings)
        total = round(sum(own[pk] for pk in best), 2)
        lines.append(SeasonLine(0, player_id, name, total, len(own), row))
    totals = sorted(line.total for line in lines)
    ranked = [line._replace(rank=rank_of(line.total, totals)) for line in lines]
    return SeasonTable(meetings, sorted(ranked, key=lambda line: line.rank))
