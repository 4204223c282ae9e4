"""What surrounds the results: highlights, bravos, the wall, and the evenings that I played."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.serializers import Input, Output, PlayerName
from accounts.blocks import another_player
from accounts.chat.api import ChatMessageSerializer
from accounts.chat.models import WallPhrase
from championship import attendance, bravos, wall
from championship.highlights import highlights_of
from championship.ranking import may_see_ranking, ranking_hidden

from .views import round_with


class HighlightSerializer(Output):
    name = fields.CharField(help_text="`best_word`, `fewest_moves` or `biggest_climb`.")
    player = PlayerName(source="player.username", help_text="Whose feat it is.")
    figure = fields.IntegerField(help_text="The word's points, the moves, or the places gained.")
    word = fields.CharField(help_text="For the best word, with a joker in lower case; else empty.")


class BravoSerializer(Output):
    sender = PlayerName(source="sender.username", help_text="Who said it.")
    sent_at = fields.DateTimeField(help_text="When they did.")


class NewWallMessageSerializer(Input):
    phrase = fields.ChoiceField(WallPhrase.values, required=False, help_text="A set phrase.")
    text = fields.CharField(required=False, help_text="Or else a text, if the site allows it.")


class MonthFilterSerializer(Input):
    month = fields.DateField(
        input_formats=["%Y-%m"], required=False, help_text="As 2027-03. This one unless told."
    )


class PlayedEveningSerializer(Output):
    evening = fields.DateField(source="day", help_text="The date of its closing.")
    round = fields.IntegerField(source="round_id", help_text="The id of a round that I entered.")


class HighlightsView(ApiView):
    has_pages = False

    @extend_schema("list_highlights", responses=HighlightSerializer(many=True))
    def get(self, request: Request, round_id: int) -> Response:
        """List what stood out in a round. There is nothing until it has closed."""
        round_ = round_with(round_id)
        if not may_see_ranking(self.player, round_.kind):
            raise ranking_hidden()
        found = highlights_of(round_) if round_.closed_at else {}
        rows = [{"name": name, **highlight._asdict()} for name, highlight in found.items()]
        return self.only_page(HighlightSerializer, rows)


class BravosView(ApiView):
    @extend_schema("list_bravos", responses=BravoSerializer(many=True))
    def get(self, request: Request, round_id: int) -> Response:
        """List the bravos that I have had for a round."""
        return self.page(BravoSerializer, bravos.received_by(self.player, round_with(round_id)))


class BravoView(ApiView):
    @extend_schema("say_bravo", request=None, responses={204: None})
    def put(self, request: Request, round_id: int, name: str) -> Response:
        """Congratulate a player who is ranked in a closed round. They are told once."""
        bravos.say_bravo(self.player, round_with(round_id), another_player(self.player, name))
        return Response(status=204)


class WallView(ApiView):
    @extend_schema("list_wall", responses=ChatMessageSerializer(many=True))
    def get(self, request: Request, day: str) -> Response:
        """List an evening's wall, the latest first, if I have finished an attempt."""
        messages = wall.messages_on(wall.evening_with(day), self.player)
        return self.page(ChatMessageSerializer, messages)

    @extend_schema(
        "write_on_wall", request=NewWallMessageSerializer, responses={201: ChatMessageSerializer}
    )
    def post(self, request: Request, day: str) -> Response:
        """Write on an evening's wall. A repeat is answered with the first message."""
        content = self.read(NewWallMessageSerializer)
        message = wall.write(self.player, wall.evening_with(day), **content)
        return self.answer(ChatMessageSerializer, message, 201)


class EveningsView(ApiView):
    has_pages = False

    @extend_schema(
        "list_my_evenings",
        parameters=[MonthFilterSerializer],
        responses=PlayedEveningSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """List the evenings of a month on which I entered a championship."""
        asked = self.read(MonthFilterSerializer).get("month")
        month = attendance.month_of(self.player, asked)
        days = [day for week in month.weeks for day in week if day and day.round_id]
        is_that_month = asked in (None, month.first_day)
        return self.only_page(PlayedEveningSerializer, days if is_that_month else [])


urlpatterns = [
    path("rounds/<int:round_id>/highlights/", HighlightsView.as_view()),
    path("rounds/<int:round_id>/bravos/", BravosView.as_view()),
    path("rounds/<int:round_id>/bravos/<str:name>/", BravoView.as_view()),
    path("walls/<slug:day>/", WallView.as_view()),
    path("me/evenings/", EveningsView.as_view()),
]
