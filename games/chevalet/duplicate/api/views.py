from typing import Any

from django.http import Http404, HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.keys import check_may_compete

from .. import days, paper, rooms
from ..access import check_may_open, room_with
from ..export import plain_sheet
from ..importing import game_on_sheet
from ..models import Room
from ..results import results_of_day, results_of_room
from ..sight import view_of
from . import fair_play, inputs, serializers
from .serializers import DuplicateResultsSerializer, RoomSerializer


class RoomApiView(ApiView):
    def show(self, room: Room, status: int = 200) -> Response:
        check_may_open(self.player, room)
        return self.answer(RoomSerializer, view_of(room, self.player.pk), status)

    def with_game(self, terms: dict[str, Any]) -> dict[str, Any]:
        if "sheet" in terms:
            terms["game"] = game_on_sheet(self.player, terms.pop("sheet"), terms.get("word_list"))
        return terms


class RoomsView(RoomApiView):
    rate_limit = "draws"

    @extend_schema(
        "list_rooms",
        parameters=[inputs.RoomFilterSerializer],
        responses=serializers.RoomSummarySerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """List the open rooms that I may join, the newest first."""
        if self.read(inputs.RoomFilterSerializer).get("mine"):
            listed = rooms.rooms_of(self.player)
        else:
            listed = rooms.open_rooms().exclude(host__in=self.player.avoided())
        return self.page(serializers.RoomSummarySerializer, listed.select_related("host", "draw"))

    @extend_schema("open_room", request=inputs.NewRoomSerializer, responses={201: RoomSerializer})
    def post(self, request: Request) -> Response:
        """Open a room, with me as its host."""
        terms = self.with_game(self.read(inputs.NewRoomSerializer))
        if terms["host_plays"] and not terms["is_private"]:
            check_may_compete(self.key)
        return self.show(rooms.open_room(self.player, **terms), 201)


class AloneView(RoomApiView):
    rate_limit = "draws"

    @extend_schema(
        "play_alone", request=inputs.NewGameAloneSerializer, responses={201: RoomSerializer}
    )
    def post(self, request: Request) -> Response:
        """Start a game alone. It is a room of which I am the host and the only player."""
        terms = self.with_game(self.read(inputs.NewGameAloneSerializer))
        if evening := terms.pop("replays_day", None):
            terms["replays"] = days.day_with(str(evening))
        if code := terms.pop("replays_room", None):
            terms["replays"] = room_with(code)
        return self.show(rooms.play_alone(self.player, **terms), 201)


class RoomView(RoomApiView):
    @extend_schema("get_room", responses=RoomSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Read a room, as its host, a player or a spectator."""
        return self.show(room_with(code))


class PlaceView(RoomApiView):
    @extend_schema("join_room", request=None, responses=RoomSerializer)
    def put(self, request: Request, code: str) -> Response:
        """Join a room. Turns already played score nothing."""
        fair_play.check_may_play(self.key, room := room_with(code))
        rooms.join(self.player, room)
        return self.show(room)

    @extend_schema("leave_room", responses={204: None})
    def delete(self, request: Request, code: str) -> Response:
        """Leave a room. Once it has begun, my points stay in its ranking."""
        rooms.leave(self.player, room_with(code))
        return Response(status=204)


class MovesView(RoomApiView):
    @extend_schema("move_in_room", request=inputs.RoomMoveSerializer, responses=RoomSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Propose a play, say that I am done, or as the host, run the room."""
        room, move = room_with(code), self.read(inputs.RoomMoveSerializer)
        # Dated by config.middleware.request_queues, before it waited for a thread.
        arrived_at = getattr(request, "scope", {}).get("arrived_at")
        fair_play.submit(self.key, room, arrived_at=arrived_at, **move)
        return self.show(room)


class PaperPlayersView(ApiView):
    @extend_schema(
        "add_paper_player",
        request=inputs.NewPaperPlayerSerializer,
        responses={201: serializers.PaperPlayerSerializer},
    )
    def post(self, request: Request, code: str) -> Response:
        """Add someone who plays on paper to my room."""
        values = self.read(inputs.NewPaperPlayerSerializer)
        added = paper.add_paper_player(self.player, room_with(code), **values)
        return self.answer(serializers.PaperPlayerSerializer, added, 201)


class PaperPlayerView(ApiView):
    @extend_schema(
        "enter_slip", request=inputs.NewSlipSerializer, responses=serializers.ReceiptSerializer
    )
    def post(self, request: Request, code: str, participant_id: int) -> Response:
        """Enter or correct their slip for a turn."""
        values = self.read(inputs.NewSlipSerializer)
        receipt = paper.enter_slip(self.player, room_with(code), participant_id, **values)
        return self.answer(serializers.ReceiptSerializer, receipt)

    @extend_schema("remove_paper_player", responses={204: None})
    def delete(self, request: Request, code: str, participant_id: int) -> Response:
        """Remove one who has no slip."""
        paper.remove_paper_player(self.player, room_with(code), participant_id)
        return Response(status=204)


class ResultsView(ApiView):
    @extend_schema("get_room_results", responses=DuplicateResultsSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Read the ranking and the turns that have ended."""
        return self.answer(
            DuplicateResultsSerializer, results_of_room(self.player, room_with(code))
        )


class AnswersView(ApiView):
    has_pages = False

    @extend_schema("list_answers", responses=serializers.NumberedAnswerSerializer(many=True))
    def get(self, request: Request, code: str, participant_id: int) -> Response:
        """List a participant's answers to the turns that have ended."""
        results = results_of_room(self.player, room_with(code))
        if not (line := results.line_with(participant_id)):
            raise Http404
        answers = filter(None, results.answers_of(line))
        return self.only_page(serializers.NumberedAnswerSerializer, answers)


class RoomSheetView(ApiView):
    @extend_schema("export_sheet", responses={(200, "text/plain"): str})
    def get(self, request: Request, code: str) -> HttpResponse:
        """Export the turns that have ended as a plain sheet."""
        text = plain_sheet(results_of_room(self.player, room_with(code)))
        return HttpResponse(text, content_type="text/plain; charset=utf-8")


class SheetsView(ApiView):
    @extend_schema(
        "check_sheet", request=inputs.NewSheetSerializer, responses=serializers.SheetGameSerializer
    )
    def post(self, request: Request) -> Response:
        """Read a sheet, and say where our list differs. Nothing is stored."""
        values = self.read(inputs.NewSheetSerializer)
        game = game_on_sheet(self.player, values["sheet"], values.get("word_list"))
        return self.answer(serializers.SheetGameSerializer, game)


class DaysView(RoomApiView):
    @extend_schema("list_days", responses=serializers.DaySerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the games of the day, today's first."""
        return self.page(serializers.DaySerializer, days.opened_days().order_by("-pk"))

    @extend_schema("play_today", request=None, responses=RoomSerializer)
    def post(self, request: Request) -> Response:
        """Begin today's game, or find mine again. It needs a key that may compete."""
        check_may_compete(self.key)
        return self.show(days.play_today(self.player))


class DayResultsView(ApiView):
    @extend_schema("get_day_results", responses=DuplicateResultsSerializer)
    def get(self, request: Request, evening: str) -> Response:
        """Read a day's ranking and tops, once I have finished its game or it has closed."""
        results = results_of_day(self.player, days.day_with(evening))
        return self.answer(DuplicateResultsSerializer, results)


urlpatterns = [
    path("rooms/", RoomsView.as_view()),
    path("alone/", AloneView.as_view()),
    path("rooms/<slug:code>/", RoomView.as_view()),
    path("rooms/<slug:code>/me/", PlaceView.as_view()),
    path("rooms/<slug:code>/moves/", MovesView.as_view()),
    path("rooms/<slug:code>/paper/", PaperPlayersView.as_view()),
    path("rooms/<slug:code>/paper/<int:participant_id>/", PaperPlayerView.as_view()),
    path("rooms/<slug:code>/results/", ResultsView.as_view()),
    path("rooms/<slug:code>/results/<int:participant_id>/", AnswersView.as_view()),
    path("rooms/<slug:code>/sheet/", RoomSheetView.as_view()),
    path("sheets/", SheetsView.as_view()),
    path("days/", DaysView.as_view()),
    path("days/<str:evening>/results/", DayResultsView.as_view()),
]
