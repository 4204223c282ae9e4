"""Each season's table again, from the games and the answers themselves."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from games.chevalet.duplicate.models import Answer, Participant
from games.chevalet.duplicate.scoring import SOLO_BONUS
from games.models import Outcome, Status

from .marks import FULL_MARK, table_of
from .models import Meeting, Season, Table


def audit_club() -> Iterator[str]:
    marks = {}
    for meeting in Meeting.objects.order_by("starts_at"):
        tables = list(
            Table.objects.filter(round__meeting=meeting, round__started_at__isnull=False)
            .select_related("round", "game")
            .prefetch_related("game__seats")
        )
        yield from (f"Meeting {meeting.pk}: {it}" for it in _differences(tables))
        if meeting.closed_at:
            marks[meeting] = _duplicate_marks(meeting) if meeting.is_duplicate else _marks(tables)
    for season in Season.objects.all():
        own = defaultdict(list)
        for meeting, by_player in marks.items():
            for player_id, mark in by_player.items():
                if season.first_day <= meeting.day <= season.last_day:
                    own[player_id].append(mark)
        expected = {
            player_id: (round(sum(sorted(its)[-season.marks_counted :]), 2), len(its))
            for player_id, its in own.items()
        }
        if expected != {it.player_id: (it.total, it.attendance) for it in table_of(season).lines}:
            yield f"Season {season}: its table is not what its games give"


def _differences(tables: list[Table]) -> Iterator[str]:
    seats = Counter((it.round.number, each) for it in tables for each in _players(it))
    for (number, _player), count in seats.items():
        if count > 1:
            yield f"a player has {count} places in round {number}"
    for table in tables:
        if (table.first_score, table.second_score, table.outcome) != _result(table):
            yield f"round {table.round.number}, table {table.number} is not scored as it was played"


def _players(table: Table) -> list[int]:
    return [table.first_id, *filter(None, [table.second_id])]


def _result(table: Table) -> tuple[int | None, int | None, str]:
    if table.is_entered:
        lead = (table.first_score or 0) - (table.second_score or 0)
        outcome = Outcome.WON if lead > 0 else Outcome.LOST if lead < 0 else Outcome.DRAWN
        return table.first_score, table.second_score, outcome
    if table.game and table.game.status == Status.FINISHED:
        first, second = table.game.seats.all()
        if [first.player_id, second.player_id] == _players(table):
            return first.score, second.score, first.outcome
    return None, None, ""


def _marks(tables: list[Table]) -> dict[int, float]:
    rounds = len({table.round_id for table in tables})
    halves, unplayed = Counter[int](), Counter[int]()
    for table in tables:
        outcome = _result(table)[2] if table.second_id else Outcome.WON
        shares = {"won": (2, 0), "drawn": (1, 1), "lost": (0, 2), "": (0, 0)}[outcome]
        for player_id, share in zip(_players(table), shares, strict=False):
            halves[player_id] += share
            unplayed[player_id] += not outcome
    return {it: round(50 * halves[it] / max(1, rounds - unplayed[it]), 2) for it in halves}


def _duplicate_marks(meeting: Meeting) -> dict[int, float]:
    rooms = [game.room for game in meeting.games.select_related("room__draw") if game.room.number]
    tops = sum(it.top.score for room in rooms for it in room.draw.game.turns[: room.turns_ended])
    players = Participant.objects.filter(room__in=rooms, player__isnull=False)
    totals = Counter(dict.fromkeys(players.values_list("player", flat=True), 0))
    answers = Answer.objects.filter(participant__in=players)
    for player_id, points, is_solo in answers.values_list(
        "participant__player", "points", "is_solo"
    ):
        totals[player_id] += points + SOLO_BONUS * is_solo
    return {
        it: min(FULL_MARK, round(100 * total / tops, 2)) for it, total in totals.items() if tops
    }
