import time
from contextlib import suppress

from django.urls import path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.pagination import Pages
from accounts.chat.api import ChatMessageSerializer, NewTextSerializer
from accounts.profiles.api import player_with
from accounts.shared.refusals import Refusal
from games import talk
from games.advice import ask
from games.arrivals import SECONDS_BETWEEN_TRIES, OutOfOrder
from games.finding import game_with
from games.history import history_of
from games.models import UNFINISHED, Game
from games.phrases import say
from games.referees import Json

from . import fair_play, serializers
from .base import GameApiView

NOT_READY = OpenApiResponse(description="Not ready. Ask again after `Retry-After` seconds.")


def not_ready() -> Response:
    return Response(status=202, headers={"Retry-After": "1"})


class GamesView(ApiView):
    @extend_schema(
        "list_games",
        parameters=[serializers.GameFilterSerializer],
        responses=serializers.GameSummarySerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """List my games, the newest first."""
        wanted = self.read(serializers.GameFilterSerializer)
        if wanted.get("status") in UNFINISHED:
            games = Game.objects.unfinished_of(self.player).filter(**wanted)
        else:
            games = Game.objects.filter(pk__in=self.player.seats.values("game"), **wanted)
        return self.page(
            serializers.GameSummarySerializer, games.with_seats().defer("state").order_by("-pk")
        )


class HistoryView(ApiView):
    @extend_schema(
        "list_history",
        parameters=[serializers.HistoryFilterSerializer],
        responses=serializers.GameSummarySerializer(many=True),
    )
    def get(self, request: Request, name: str) -> Response:
        """List a player's finished games that I may open, the latest first.

        This list has no `previous` links.
        """
        pages, wanted = Pages(), self.read(serializers.HistoryFilterSerializer)
        wanted |= {"before": pages.key_asked(request), "limit": pages.get_page_size(request)}
        history = history_of(player_with(name), self.player, **wanted)
        games = [seat.game for seat in history.seats]
        return self.page_before(history.next_key, serializers.GameSummarySerializer, games)


class GameView(GameApiView):
    @extend_schema("get_game", responses=serializers.GameSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Read a game, as its player or as a spectator."""
        return self.show(game_with(code))


class MovesView(GameApiView):
    @extend_schema(
        "move", request=serializers.NewMoveSerializer, responses=serializers.GameSerializer
    )
    def post(self, request: Request, code: str) -> Response:
        """Play a move.

        The same number and command, sent again, change nothing and answer with the game as it is.
        """
        game = game_with(code)
        try:
            self.submit_in_order(game, self.read(serializers.NewMoveSerializer))
        except Refusal as refusal:
            if refusal.code != "repeated":
                raise
        return self.show(game)

    def submit_in_order(self, game: Game, move: Json) -> Json:
        # Dated by config.middleware.request_queues, before it waited for a thread.
        arrived_at = getattr(self.request, "scope", {}).get("arrived_at")
        while True:
            with suppress(OutOfOrder):
                return fair_play.submit(self.key, game, arrived_at=arrived_at, **move)
            time.sleep(SECONDS_BETWEEN_TRIES)


class PhrasesView(GameApiView):
    @extend_schema(
        "say", request=serializers.NewPhraseSerializer, responses=serializers.GameSerializer
    )
    def post(self, request: Request, code: str) -> Response:
        """Say a set phrase to my opponent."""
        game = game_with(code)
        say(self.player, game, **self.read(serializers.NewPhraseSerializer))
        return self.show(game)


class MessagesView(ApiView):
    @extend_schema("list_table_messages", responses=ChatMessageSerializer(many=True))
    def get(self, request: Request, code: str) -> Response:
        """List the free texts at a table of mine, the latest first."""
        return self.page(ChatMessageSerializer, talk.conversation(self.player, game_with(code)))

    @extend_schema(
        "write_at_table", request=NewTextSerializer, responses={201: ChatMessageSerializer}
    )
    def post(self, request: Request, code: str) -> Response:
        """Write to my opponent, if the site allows free text."""
        message = talk.write(self.player, game_with(code), **self.read(NewTextSerializer))
        return self.answer(ChatMessageSerializer, message, 201)


class AdviceView(ApiView):
    @extend_schema(
        "ask",
        request=serializers.NewQuestionSerializer,
        responses={200: serializers.AnyAdviceSerializer, 202: NOT_READY},
    )
    def post(self, request: Request, code: str) -> Response:
        """Ask for advice in a training game, on my turn."""
        advice = ask(self.player, game_with(code), **self.read(serializers.NewQuestionSerializer))
        return Response(serializers.advice_data(advice)) if advice else not_ready()


urlpatterns = [
    path("games/", GamesView.as_view()),
    path("games/<slug:code>/", GameView.as_view()),
    path("games/<slug:code>/moves/", MovesView.as_view()),
    path("games/<slug:code>/phrases/", PhrasesView.as_view()),
    path("games/<slug:code>/messages/", MessagesView.as_view()),
    path("games/<slug:code>/advice/", AdviceView.as_view()),
    path("players/<str:name>/games/", HistoryView.as_view()),
]
