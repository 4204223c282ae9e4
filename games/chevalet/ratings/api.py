"""Ratings and Chevalet's records in the API."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.fields import BooleanField, CharField, ChoiceField, DateTimeField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.serializers import Output
from accounts.profiles.api import player_with
from games.models import BotLevel

from . import leaderboard, records


class RatingSerializer(Output):
    name = CharField(source="rating.player.username", help_text="The player's name.")
    rank = IntegerField(allow_null=True, help_text="From 1. Null if not on the leaderboard.")
    value = IntegerField(source="rating.value", help_text="A newcomer's until a rated game.")
    is_provisional = BooleanField(source="rating.is_provisional", help_text="From too few games.")
    peak = IntegerField(source="rating.peak", allow_null=True, help_text="Null while provisional.")
    played = IntegerField(source="rating.played", help_text="Rated games.")
    won = IntegerField(source="rating.won", help_text="Those won.")
    drawn = IntegerField(source="rating.drawn", help_text="Those drawn.")
    lost = IntegerField(source="rating.lost", help_text="Those lost.")


class RatingChangeSerializer(Output):
    before = IntegerField(help_text="The rating before a game.")
    after = IntegerField(help_text="The rating after it.")
    at = DateTimeField(help_text="When it ended.")


class BestWordSerializer(Output):
    word = CharField(help_text="Jokers are in lower case.")
    score = IntegerField(help_text="What the play earned.")
    at = DateTimeField(help_text="When its game ended.")
    game = CharField(source="code", allow_null=True, help_text="Null if I may not open it.")


class RivalrySerializer(Output):
    opponent = CharField(allow_null=True, help_text="Their name. Null for a bot.")
    bot_level = ChoiceField(BotLevel.values, allow_null=True, help_text="Null for a person.")
    played = IntegerField(help_text="My games against them.")
    won = IntegerField(help_text="Those that I won.")
    drawn = IntegerField(help_text="Those drawn.")
    lost = IntegerField(help_text="Those that I lost.")


class ChevaletRecordsSerializer(Output):
    rating = RatingSerializer(help_text="From rated games between people.")
    rating_changes = RatingChangeSerializer(
        many=True, help_text="The last hundred, the oldest first."
    )
    best_words = BestWordSerializer(
        many=True, help_text="Another's leave out what I could not have seen."
    )
    head_to_head = RivalrySerializer(
        allow_null=True, help_text="Null if we have never played each other."
    )
    usual_opponents = RivalrySerializer(many=True, help_text="Empty unless the player is me.")


class RecordsView(ApiView):
    @extend_schema("get_chevalet_records", responses=ChevaletRecordsSerializer)
    def get(self, request: Request, name: str) -> Response:
        """Read a player's rating and best words, and my results against them."""
        player, viewer = player_with(name), self.player
        found = {
            "rating": leaderboard.place_of(player),
            "rating_changes": leaderboard.latest_changes(player),
            "best_words": records.best_words(player, viewer),
            "head_to_head": records.head_to_head(player, viewer),
            "usual_opponents": records.usual_opponents(player, viewer),
        }
        return self.answer(ChevaletRecordsSerializer, found)


class LeaderboardView(ApiView):
    has_pages = False

    @extend_schema("list_leaderboard", responses=RatingSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the fifty best ratings among active players."""
        return self.only_page(RatingSerializer, leaderboard.leaders())


urlpatterns = [
    path("players/<str:name>/chevalet/", RecordsView.as_view()),
    path("chevalet/leaderboard/", LeaderboardView.as_view()),
]
