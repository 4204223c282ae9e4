from django.db import transaction
from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.keys import check_may_compete
from accounts.blocks import another_player
from games.access import viewpoint
from games.api.base import GameApiView
from games.api.fair_play import check_may_play
from games.chevalet import actions, lobby, matchmaking
from games.chevalet.models import ChevaletGame
from games.finding import game_of_kind

from . import serializers


def table_with(code: str) -> ChevaletGame:
    return game_of_kind(ChevaletGame, code)


def understood(tables: QuerySet[ChevaletGame], all_terms: bool = False) -> QuerySet[ChevaletGame]:
    """A program that sits at whatever is listed must get no rule that it does not know."""
    return tables if all_terms else tables.filter(game_clock="", is_strict=False)


class TablesView(GameApiView):
    has_pages = False
    rate_limit = "new_games"

    @extend_schema(
        "list_tables",
        parameters=[serializers.TableFilterSerializer],
        responses=serializers.TableSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """List the newest public tables that I may join."""
        tables, wanted = (
            lobby.open_tables(self.player),
            self.read(serializers.TableFilterSerializer),
        )
        return self.only_page(serializers.TableSerializer, understood(tables, **wanted))

    @extend_schema(
        "open_table",
        request=serializers.NewTableSerializer,
        responses={201: serializers.ChevaletGameSerializer},
    )
    def post(self, request: Request) -> Response:
        """Open a table, or challenge a player.

        If I already wait for the same people on the same terms, that table is the answer.
        """
        terms = self.read(serializers.NewTableSerializer)
        if "invitee" in terms:
            terms["invitee"] = another_player(self.player, terms["invitee"])
        if terms["is_rated"]:
            check_may_compete(self.key)
        return self.show(actions.open_table(self.player, **terms), 201)


class SearchView(GameApiView):
    rate_limit = "new_games"

    @extend_schema(
        "find_game",
        request=serializers.SearchSerializer,
        responses=serializers.ChevaletGameSerializer,
    )
    def post(self, request: Request) -> Response:
        """Join whoever waits on these terms, or else open a table and play a bot meanwhile.

        The table waits for half an hour, or as any other if its turns last a day.
        """
        terms = self.read(serializers.SearchSerializer)
        if terms["is_rated"]:
            check_may_compete(self.key)
        return self.show(matchmaking.find_game(self.player, **terms))

    @extend_schema("stop_looking", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Close the tables that a search has opened."""
        matchmaking.stop_looking(self.player)
        return Response(status=204)


class TableView(ApiView):
    @extend_schema("get_table", responses=serializers.TableSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Read a table's terms, as an invitation shows them to whoever has its code."""
        game = table_with(code)
        if game.started_at:
            viewpoint(game, self.player)
        return self.answer(serializers.TableSerializer, game)


class JoinView(GameApiView):
    @extend_schema("join_table", request=None, responses=serializers.ChevaletGameSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Take the empty seat, which starts the game."""
        game = table_with(code)
        check_may_play(self.key, game)
        actions.join_table(self.player, game)
        return self.show(game)


class CloseView(ApiView):
    @extend_schema("close_table", request=None, responses=serializers.TableSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Withdraw my table, or decline a challenge."""
        actions.close_table(self.player, table_with(code))
        return self.answer(serializers.TableSerializer, table_with(code))


class SeatBotView(GameApiView):
    @extend_schema(
        "seat_bot", request=serializers.BotSerializer, responses=serializers.ChevaletGameSerializer
    )
    def post(self, request: Request, code: str) -> Response:
        """Stop waiting for a person, and play my table against a bot."""
        game = table_with(code)
        actions.seat_bot(self.player, game, **self.read(serializers.BotSerializer))
        return self.show(game)


class ChallengesView(ApiView):
    @extend_schema(
        "list_challenges",
        parameters=[serializers.TableFilterSerializer],
        responses=serializers.TableSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """List the tables at which a seat is kept for me, the newest first."""
        tables = ChevaletGame.objects.challenges_to(self.player)
        wanted = self.read(serializers.TableFilterSerializer)
        return self.page(serializers.TableSerializer, understood(tables, **wanted))


class GamesView(GameApiView):
    has_pages = False
    rate_limit = "new_games"

    @extend_schema("list_games_to_watch", responses=serializers.TableSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List a few public games that are being played now."""
        return self.only_page(serializers.TableSerializer, lobby.games_to_watch(self.player))

    @extend_schema(
        "play_bot",
        request=serializers.NewBotGameSerializer,
        responses={201: serializers.ChevaletGameSerializer},
    )
    def post(self, request: Request) -> Response:
        """Start a game against a bot."""
        return self.show(
            actions.start_bot_game(self.player, **self.read(serializers.NewBotGameSerializer)), 201
        )


class RematchView(GameApiView):
    rate_limit = "new_games"

    @extend_schema("rematch", request=None, responses={201: serializers.ChevaletGameSerializer})
    @transaction.atomic
    def post(self, request: Request, code: str) -> Response:
        """Offer a rematch, or accept the one on offer. The answer is the new game."""
        rematch = actions.ask_rematch(self.player, table_with(code))
        # Only the action knows the new game's terms. A refusal here undoes it, unannounced.
        check_may_play(self.key, rematch)
        return self.show(rematch, 201)


urlpatterns = [
    path("tables/", TablesView.as_view()),
    path("tables/<slug:code>/", TableView.as_view()),
    path("tables/<slug:code>/join/", JoinView.as_view()),
    path("tables/<slug:code>/close/", CloseView.as_view()),
    path("tables/<slug:code>/bot/", SeatBotView.as_view()),
    path("search/", SearchView.as_view()),
    path("challenges/", ChallengesView.as_view()),
    path("games/", GamesView.as_view()),
    path("games/<slug:code>/rematch/", RematchView.as_view()),
]
