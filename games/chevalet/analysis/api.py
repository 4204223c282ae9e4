"""Going over a finished game, in the API."""

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DictField,
    IntegerField,
    ListField,
)
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.serializers import Input, Output
from games.api.views import NOT_READY, not_ready
from games.chevalet.api.serializers import ACTS, by_seat
from games.chevalet.api.views import table_with

from .actions import ask_for_analysis
from .gcg import export_gcg
from .reviews import review_of
from .tries import try_turn


class ChoiceSerializer(Output):
    act = ChoiceField(ACTS, help_text="What is done with the rack.")
    word = CharField(help_text="The main word, jokers in lower case. Empty unless `act` is `lay`.")
    coordinates = CharField(help_text="Where that word begins: `H8` if across, `8H` if down.")
    tiles = DictField(child=CharField(), help_text="The letters laid, by square.")
    score = IntegerField(help_text="What they earn.")
    given_back = CharField(source="exchanged", help_text="The tiles exchanged.")
    leave = CharField(help_text="The tiles that stay on the rack.")
    taken_back = CharField(help_text="At a strict table, the word that made this turn a `pass`.")


class ReviewedTurnSerializer(Output):
    number = IntegerField(help_text="From 1.")
    seat = IntegerField(help_text="Whose turn it was.")
    rack = CharField(help_text="Their tiles, `?` for a joker.")
    board = ListField(source="rows", child=CharField(), help_text="Before the turn.")
    points = by_seat("After the turn.")
    played = ChoiceSerializer(help_text="What they did.")
    best = ChoiceSerializer(
        many=True, help_text="Up to five words that score the most, the best first."
    )
    expert = ChoiceSerializer(help_text="What the expert bot would have done.")
    missed = IntegerField(help_text="The points between `played` and the best.")


class SeatReviewSerializer(Output):
    points = IntegerField(help_text="Scored, before the final deduction.")
    possible = IntegerField(help_text="The sum of each turn's best score.")
    best_found = IntegerField(help_text="Turns on which no word scored more.")


class AnalysisSerializer(Output):
    turns = ReviewedTurnSerializer(many=True, help_text="In order. A resignation is not a turn.")
    seats = SeatReviewSerializer(
        source="summaries", many=True, help_text="In the order of the game's."
    )


class NewTrySerializer(Input):
    number = IntegerField(min_value=1, help_text="The turn to play again.")
    command = CharField(max_length=100, help_text="A `lay` command, from that turn's rack.")


class TrySerializer(Output):
    choice = ChoiceSerializer(help_text="The word tried.")
    played_score = IntegerField(help_text="What was scored in the game.")
    best_score = IntegerField(allow_null=True, help_text="Null until the game has been analysed.")


class DialectSerializer(Input):
    for_quackle = BooleanField(
        required=False, help_text="Write it so that Quackle gets the totals."
    )


class AnalysisView(ApiView):
    @extend_schema("get_analysis", responses={200: AnalysisSerializer, 202: NOT_READY})
    def get(self, request: Request, code: str) -> Response:
        """Read what each rack of a finished game allowed."""
        game = table_with(code)
        if not ask_for_analysis(self.player, game):
            return not_ready()
        return self.answer(AnalysisSerializer, review_of(self.player, game))


class TriesView(ApiView):
    @extend_schema("try_turn", request=NewTrySerializer, responses=TrySerializer)
    def post(self, request: Request, code: str) -> Response:
        """Try another word on a turn of a finished game. Nothing is stored."""
        return self.answer(
            TrySerializer, try_turn(self.player, table_with(code), **self.read(NewTrySerializer))
        )


class GcgView(ApiView):
    @extend_schema(
        "export_gcg", parameters=[DialectSerializer], responses={(200, "text/plain"): str}
    )
    def get(self, request: Request, code: str) -> HttpResponse:
        """Export a finished game as GCG."""
        text = export_gcg(self.player, table_with(code), **self.read(DialectSerializer))
        return HttpResponse(text, content_type="text/plain; charset=utf-8")


urlpatterns = [
    path("analysis/", AnalysisView.as_view()),
    path("tries/", TriesView.as_view()),
    path("gcg/", GcgView.as_view()),
]
