from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.keys import check_may_compete
from accounts.models import Player
from accounts.profiles.api import player_with
from championship import boards
from championship.attempts import start_attempt
from championship.boards import BOARDS
from championship.honours import honours_of
from championship.models import Quest, Round
from championship.quest import rows_shown
from championship.ranking import PODIUM, Ranking, may_see_ranking, ranking_for, ranking_hidden
from games.api.base import GameApiView
from games.api.serializers import GameSerializer, game_data
from games.events import whole_view_of
from games.referees import reloaded

from . import serializers


def round_with(round_id: int) -> Round:
    return get_object_or_404(Round, pk=round_id)


def ranking_or_refuse(player: Player, round_: Round) -> Ranking:
    if ranking := ranking_for(player, round_):
        return ranking
    raise ranking_hidden()


class RoundsView(ApiView):
    @extend_schema(
        "list_rounds",
        parameters=[serializers.RoundFilterSerializer],
        responses=serializers.RoundSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """List the rounds, the newest first."""
        wanted = self.read(serializers.RoundFilterSerializer)
        is_open = wanted.pop("is_open", None)
        rounds, open_rounds = Round.objects.filter(**wanted), Round.objects.open_at(timezone.now())
        if is_open is not None:
            rounds = rounds & open_rounds if is_open else rounds.exclude(pk__in=open_rounds)
        return self.page(serializers.RoundSerializer, rounds.order_by("-pk"))


class RoundView(ApiView):
    @extend_schema("get_round", responses=serializers.RoundSerializer)
    def get(self, request: Request, round_id: int) -> Response:
        """Read a round's terms and its draw."""
        return self.answer(serializers.RoundSerializer, round_with(round_id))


class AttemptsView(GameApiView):
    @extend_schema("list_attempts", responses=serializers.AttemptSerializer(many=True))
    def get(self, request: Request, round_id: int) -> Response:
        """List my attempts in a round, in order."""
        attempts = round_with(round_id).attempts.filter(player=self.player)
        return self.page(
            serializers.AttemptSerializer, attempts.select_related("game").order_by("number")
        )

    @extend_schema(
        "enter_round", request=serializers.NewAttemptSerializer, responses={201: GameSerializer}
    )
    def post(self, request: Request, round_id: int) -> Response:
        """Pay for an attempt. Needs a key that may compete.

        If an attempt of mine is running, its game is the answer and nothing is paid.
        """
        round_ = round_with(round_id)
        check_may_compete(self.key)
        attempt = start_attempt(self.player, round_, **self.read(serializers.NewAttemptSerializer))
        return self.show(attempt.game, 201)


class RankingView(ApiView):
    @extend_schema("list_round_ranking", responses=serializers.StandingSerializer(many=True))
    def get(self, request: Request, round_id: int) -> Response:
        """List a round's ranking, if I have finished a game in this championship.

        Until the round closes, it holds the first ten, then me if I am further down.
        """
        round_ = round_with(round_id)
        ranking = ranking_or_refuse(self.player, round_)
        if round_.closed_at is None:
            return self.only_page(serializers.StandingSerializer, ranking.rows)
        standings = round_.standings.filter(rank__isnull=False).select_related("player")
        return self.page(serializers.StandingSerializer, standings.order_by("rank"))


class ReplayView(ApiView):
    @extend_schema("get_podium_game", responses=GameSerializer)
    def get(self, request: Request, round_id: int, rank: int) -> Response:
        """Read the game of one of a closed round's first three."""
        round_ = round_with(round_id)
        if not may_see_ranking(self.player, round_.kind):
            raise ranking_hidden()
        # A standing has a rank only once its round has closed.
        standing = get_object_or_404(round_.standings, rank=rank, rank__lte=PODIUM)
        return Response(game_data(whole_view_of(reloaded(standing.attempt.game), None)))


class PracticeView(GameApiView):
    rate_limit = "new_games"

    @extend_schema("practise_round", request=None, responses={201: GameSerializer})
    def post(self, request: Request, round_id: int) -> Response:
        """Start a training game on a closed round's board."""
        return self.show(boards.start_practice(self.player, round_with(round_id)), 201)


class QuestsView(ApiView):
    @extend_schema("list_quests", responses=serializers.QuestSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the monthly quests, the newest first."""
        return self.page(serializers.QuestSerializer, Quest.objects.order_by("-pk"))


class QuestView(ApiView):
    @extend_schema("get_quest", responses=serializers.QuestSerializer)
    def get(self, request: Request, quest_id: int) -> Response:
        """Read a quest's terms."""
        return self.answer(serializers.QuestSerializer, get_object_or_404(Quest, pk=quest_id))


class QuestRankingView(ApiView):
    has_pages = False

    @extend_schema("list_quest_ranking", responses=serializers.QuestStandingSerializer(many=True))
    def get(self, request: Request, quest_id: int) -> Response:
        """List a quest's first thirty and me, if I have finished a game in either championship."""
        quest, player = get_object_or_404(Quest, pk=quest_id), self.player
        if not any(may_see_ranking(player, kind) for kind in BOARDS):
            raise ranking_hidden()
        return self.only_page(serializers.QuestStandingSerializer, rows_shown(quest, player))


class HonoursView(ApiView):
    @extend_schema("get_honours", responses=serializers.HonoursSerializer)
    def get(self, request: Request, name: str) -> Response:
        """Read a player's trophies, and their places in closed rounds."""
        return self.answer(
            serializers.HonoursSerializer, honours_of(player_with(name), self.player)
        )


urlpatterns = [
    path("rounds/", RoundsView.as_view()),
    path("rounds/<int:round_id>/", RoundView.as_view()),
    path("rounds/<int:round_id>/attempts/", AttemptsView.as_view()),
    path("rounds/<int:round_id>/ranking/", RankingView.as_view()),
    path("rounds/<int:round_id>/podium/<int:rank>/", ReplayView.as_view()),
    path("rounds/<int:round_id>/practice/", PracticeView.as_view()),
    path("quests/", QuestsView.as_view()),
    path("quests/<int:quest_id>/", QuestView.as_view()),
    path("quests/<int:quest_id>/ranking/", QuestRankingView.as_view()),
    path("players/<str:name>/honours/", HonoursView.as_view()),
]
