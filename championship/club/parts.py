from collections.abc import Hashable, Mapping
from datetime import date, datetime
from typing import NamedTuple

from django.utils import timezone

from accounts.shared.staff import may_run_club
from games.chevalet.duplicate.events import ROOMS
from games.live import Part, Viewers, read_once, register
from games.news import MINE, TABLES
from games.referees import Json

from .models import Attendee, Meeting
from .news import MEETINGS
from .sight import Board, StandingLine, TableLine, board_of


@read_once
def _board(viewers: Viewers, meeting_id: str) -> Board | None:
    meeting = Meeting.objects.filter(pk=int(meeting_id)).first()
    return board_of(meeting) if meeting else None


class MeetingPart(Part):
    """The subject is the meeting's id. A game that is called off is news of TABLES."""

    topics, subjects = ("meeting:{}", ROOMS, TABLES), r"[0-9]{1,9}"

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        return dict.fromkeys(viewers.ids, _board(viewers, self.subject))

    def context(self, state: Board, viewers: Viewers) -> Json:
        return {"board": state}


@register
class MeetingBoard(MeetingPart):
    name, template = "meeting", "club/board.html#board"


@register
class MeetingHall(MeetingPart):
    name, template = "meeting-hall", "club/hall.html#hall"


@register
class MeetingDesk(MeetingPart):
    name, template = "meeting-desk", "desk/meeting.html#run"

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        organisers = [pk for pk, player in viewers.players.items() if may_run_club(player)]
        return dict.fromkeys(organisers, _board(viewers, self.subject))


@register
class MyPlace(MeetingPart):
    name, template = "meeting-me", "club/meeting.html#me"

    class State(NamedTuple):
        id: int
        player_id: int
        is_closed: bool
        is_here: bool
        was_here: bool
        table: TableLine | None
        has_started: bool
        room: str | None
        standing: StandingLine | None

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        if not (board := _board(viewers, self.subject)):
            return {}
        attendees = Attendee.objects.filter(meeting=board.id, player__in=viewers.ids)
        is_here = dict(attendees.values_list("player", "is_here"))
        round_, game = board.last_round, board.running_game
        tables = (
            {it: t for t in round_.tables for it in (t.first_id, t.second_id)} if round_ else {}
        )
        standings = {line.player_id: line for line in board.standings}
        return {
            each: self.State(
                *(board.id, each, board.is_closed, is_here.get(each, False), each in is_here),
                *(tables.get(each), bool(round_ and round_.has_started)),
                *(game.code if game else None, standings.get(each)),
            )
            for each in viewers.ids
        }

    def context(self, state: State, viewers: Viewers) -> Json:  # type: ignore[override]
        return dict(state._asdict())


@register
class NextMeeting(Part):
    name, template, topics = "next-meeting", "club/home.html#next", (MEETINGS, MINE)

    class State(NamedTuple):
        id: int
        kind: str
        starts_at: datetime
        place: str
        today: date

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        rows = Meeting.objects.coming().values_list("pk", "kind", "starts_at", "place")[:1]
        return {
            each: self.State(*row, timezone.localdate()) for row in rows for each in viewers.ids
        }

    def context(self, state: State, viewers: Viewers) -> Json:
        meeting = Meeting(
            pk=state.id, kind=state.kind, starts_at=state.starts_at, place=state.place
        )
        return {"meeting": meeting, "is_today": meeting.day == state.today}
