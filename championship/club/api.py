"""The club, in the API. Staff's work stays on the desk."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateField,
    DateTimeField,
    FloatField,
    IntegerField,
    ListField,
)
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.keys import check_may_compete
from accounts.api.serializers import Input, Output

from . import meetings
from .marks import table_of
from .models import Meeting, Season
from .sight import board_of


class MeetingSummarySerializer(Output):
    id = IntegerField(help_text="The meeting's.")
    kind = ChoiceField(Meeting.Kind.values, help_text="Games of duplicate, or paired rounds.")
    starts_at = DateTimeField(help_text="As announced.")
    place = CharField(help_text="May be empty.")
    closed_at = DateTimeField(allow_null=True, help_text="From then it counts for its season.")


class MeetingTableSerializer(Output):
    number = IntegerField(help_text="From 1.")
    first = CharField(help_text="The player who starts.")
    second = CharField(allow_null=True, help_text="Null for a bye.")
    first_score = IntegerField(allow_null=True, help_text="Null until there is a result.")
    second_score = IntegerField(allow_null=True, help_text="Likewise.")
    outcome = CharField(help_text="For `first`: `won`, `lost`, `drawn`, or empty.")
    game = CharField(source="code", allow_null=True, help_text="Its code. Null on a real board.")


class PairedRoundSerializer(Output):
    number = IntegerField(help_text="From 1.")
    has_started = BooleanField(help_text="Until then, its tables may change.")
    tables = MeetingTableSerializer(many=True, help_text="The leaders' first.")


class MeetingStandingSerializer(Output):
    rank = IntegerField(help_text="Equals share one.")
    player = CharField(help_text="Their name.")
    mark = FloatField(help_text="Out of 100.")
    wins = FloatField(allow_null=True, help_text="A draw is half. Null in duplicate.")
    difference = IntegerField(allow_null=True, help_text="The sum of the score differences.")


class MeetingSerializer(MeetingSummarySerializer):
    present = ListField(child=CharField(), help_text="The names of those who are there.")
    rooms = ListField(child=CharField(), help_text="The codes of its games of duplicate.")
    rounds = PairedRoundSerializer(many=True, help_text="Empty in duplicate.")
    standings = MeetingStandingSerializer(many=True, help_text="Of all who have played.")


class ArrivalSerializer(Input):
    code = CharField(default="", max_length=50, help_text="From the link in the hall's QR code.")


class SeasonSummarySerializer(Output):
    id = IntegerField(help_text="The season's.")
    name = CharField(help_text="As its organiser chose.")
    first_day = DateField(help_text="It holds the closed meetings from this day.")
    last_day = DateField(help_text="Up to this one.")
    marks_counted = IntegerField(help_text="How many of a player's best marks are added.")


class SeasonLineSerializer(Output):
    rank = IntegerField(help_text="Equal totals share one.")
    player = CharField(help_text="Their name.")
    total = FloatField(help_text="Of their best marks.")
    attendance = IntegerField(help_text="Meetings at which they played.")


class SeasonSerializer(SeasonSummarySerializer):
    meetings = MeetingSummarySerializer(many=True, help_text="Those that count, in order.")
    table = SeasonLineSerializer(many=True, help_text="The best first.")


class MeetingsView(ApiView):
    @extend_schema("list_meetings", responses=MeetingSummarySerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the club's meetings, the last announced first."""
        return self.page(MeetingSummarySerializer, Meeting.objects.order_by("-pk"))


def _whole(meeting: Meeting) -> dict[str, Any]:
    board = board_of(meeting)
    return vars(meeting) | {
        "present": [name for _, name in board.present],
        "rooms": [game.code for game in board.games],
        "rounds": board.rounds,
        "standings": board.standings,
    }


class MeetingView(ApiView):
    @extend_schema("get_meeting", responses=MeetingSerializer)
    def get(self, request: Request, meeting_id: int) -> Response:
        """Read a meeting's tables and standings."""
        return self.answer(MeetingSerializer, _whole(get_object_or_404(Meeting, pk=meeting_id)))


class PresenceView(ApiView):
    @extend_schema("join_meeting", request=ArrivalSerializer, responses=MeetingSerializer)
    def put(self, request: Request, meeting_id: int) -> Response:
        """Say that I am there. It needs a key that may compete."""
        meeting = get_object_or_404(Meeting, pk=meeting_id)
        check_may_compete(self.key)
        meetings.join(self.player, meeting, **self.read(ArrivalSerializer))
        return self.answer(MeetingSerializer, _whole(meeting))

    @extend_schema("leave_meeting", responses={204: None})
    def delete(self, request: Request, meeting_id: int) -> Response:
        """Leave. Each round that I then miss is lost."""
        meetings.set_presence(get_object_or_404(Meeting, pk=meeting_id), self.player, is_here=False)
        return Response(status=204)


class SeasonsView(ApiView):
    @extend_schema("list_seasons", responses=SeasonSummarySerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the club's seasons."""
        return self.page(SeasonSummarySerializer, Season.objects.order_by("-pk"))


class SeasonView(ApiView):
    @extend_schema("get_season", responses=SeasonSerializer)
    def get(self, request: Request, season_id: int) -> Response:
        """Read a season's table."""
        table = table_of(season := get_object_or_404(Season, pk=season_id))
        whole = vars(season) | {"meetings": table.meetings, "table": table.lines}
        return self.answer(SeasonSerializer, whole)


urlpatterns = [
    path("meetings/", MeetingsView.as_view()),
    path("meetings/<int:meeting_id>/", MeetingView.as_view()),
    path("meetings/<int:meeting_id>/me/", PresenceView.as_view()),
    path("seasons/", SeasonsView.as_view()),
    path("seasons/<int:season_id>/", SeasonView.as_view()),
]
