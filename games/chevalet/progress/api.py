"""A player's own progress, in the API."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.serializers import Input, Output
from games.chevalet.analysis.api import ChoiceSerializer, TrySerializer

from . import puzzles
from .ladder import ladder_of
from .measuring import ask_to_measure
from .trends import PERIODS, trends_of


class FiguresSerializer(Output):
    first_day = fields.DateField(help_text="Of the period, or of the first of these games.")
    games = fields.IntegerField(help_text="How many games they stand for.")
    percentage = fields.FloatField(help_text="The points scored, out of the tops'.")
    score = fields.FloatField(allow_null=True, help_text="The mean, in games played to their end.")
    full_racks = fields.FloatField(allow_null=True, help_text="The same, for seven-tile plays.")


class TrendSerializer(Output):
    is_duplicate = fields.BooleanField(help_text="Or else these are games for two.")
    recent = FiguresSerializer(help_text="The last ten games.")
    period = fields.ChoiceField(["game", *PERIODS], help_text="What each point stands for.")
    points = FiguresSerializer(many=True, help_text="Up to thirty, the oldest first.")


class RungSerializer(Output):
    bot_level = fields.IntegerField(source="level", help_text="From 1, a beginner.")
    played = fields.IntegerField(help_text="My games against it, without training and attempts.")
    won = fields.IntegerField(help_text="Those that I won.")


class ProgressSerializer(Output):
    pending = fields.IntegerField(help_text="Games that are not counted yet. Ask again soon.")
    trends = TrendSerializer(many=True, help_text="One for each kind of game that I have played.")
    ladder = RungSerializer(many=True, help_text="Every bot, the weakest first.")


class MissSerializer(Output):
    id = fields.IntegerField(help_text="Names the puzzle.")
    played_at = fields.DateTimeField(source="performance.played_at", help_text="Its game's end.")
    board = fields.ListField(source="rows", child=fields.CharField(), help_text="Before the turn.")
    rack = fields.CharField(help_text="My tiles, `?` for a joker.")
    played_word = fields.CharField(help_text="Empty if I laid none.")
    played_score = fields.IntegerField(help_text="What I scored.")
    best = ChoiceSerializer(help_text="The answer.")
    solved_at = fields.DateTimeField(allow_null=True, help_text="When I first found it again.")


class PuzzleTrySerializer(Input):
    command = fields.CharField(max_length=100, help_text="A `lay` command, from that rack.")
    was_told = fields.BooleanField(default=False, help_text="The puzzle then stays unsolved.")


class ProgressView(ApiView):
    @extend_schema("get_progress", responses=ProgressSerializer)
    def get(self, request: Request) -> Response:
        """Read my figures over time and the bots that I have beaten. Asking counts new games."""
        found = {
            "pending": ask_to_measure(self.player),
            "trends": trends_of(self.player.pk),
            "ladder": ladder_of(self.player.pk),
        }
        return self.answer(ProgressSerializer, found)


class MissesView(ApiView):
    @extend_schema("list_misses", responses=MissSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List my missed moves, the last counted first. Asking counts new games."""
        ask_to_measure(self.player)
        misses = puzzles.misses_of(self.player.pk).select_related("performance")
        return self.page(MissSerializer, misses.order_by("-pk"))


class PuzzleTriesView(ApiView):
    @extend_schema("try_puzzle", request=PuzzleTrySerializer, responses=TrySerializer)
    def post(self, request: Request, miss_id: int) -> Response:
        """Try a word on a missed move."""
        miss = get_object_or_404(puzzles.misses_of(self.player.pk), pk=miss_id)
        return self.answer(
            TrySerializer, puzzles.try_puzzle(miss, **self.read(PuzzleTrySerializer))
        )


urlpatterns = [
    path("progress/", ProgressView.as_view()),
    path("misses/", MissesView.as_view()),
    path("misses/<int:miss_id>/tries/", PuzzleTriesView.as_view()),
]
