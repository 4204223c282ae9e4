from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.profiles.api import player_with
from games.api.base import GameApiView
from games.finding import game_of_kind
from games.freecell import actions
from games.freecell.engine.grades import grade_of
from games.freecell.models import FreeCellGame
from games.freecell.records import records_seen, scores_on_deal

from . import serializers


class GamesView(GameApiView):
    rate_limit = "new_games"

    @extend_schema(
        "deal",
        request=serializers.NewFreeCellGameSerializer,
        responses={201: serializers.FreeCellGameSerializer},
    )
    def post(self, request: Request) -> Response:
        """Start a game of FreeCell."""
        return self.show(
            actions.start_game(self.player, **self.read(serializers.NewFreeCellGameSerializer)), 201
        )


class StudyView(GameApiView):
    rate_limit = "new_games"

    @extend_schema("study", request=None, responses={201: serializers.FreeCellGameSerializer})
    def post(self, request: Request, code: str) -> Response:
        """Reopen a game that I quit, as a new training game with its moves there to undo."""
        return self.show(actions.study_game(self.player, game_of_kind(FreeCellGame, code)), 201)


class DealView(ApiView):
    @extend_schema("get_deal", responses=serializers.DealSerializer)
    def get(self, request: Request, number: int) -> Response:
        """Read a numbered deal's grade, and the scores made on it."""
        actions.check_number(number)
        scores = scores_on_deal(number, self.player)
        deal = {"number": number, "grade": grade_of(number), "scores": scores}
        return self.answer(serializers.DealSerializer, deal)


class RecordsView(ApiView):
    @extend_schema("get_freecell_records", responses=serializers.FreeCellRecordsSerializer)
    def get(self, request: Request, name: str) -> Response:
        """Read a player's records at FreeCell. Another's leave out the open round."""
        return self.answer(
            serializers.FreeCellRecordsSerializer, records_seen(player_with(name), self.player)
        )


urlpatterns = [
    path("freecell/games/", GamesView.as_view()),
    path("freecell/games/<slug:code>/study/", StudyView.as_view()),
    path("freecell/deals/<int:number>/", DealView.as_view()),
    path("players/<str:name>/freecell/", RecordsView.as_view()),
]
