"""Players and follows in the API. Each app serves its own part of a profile."""

from typing import Any

from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.fields import BooleanField, CharField, SerializerMethodField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import models
from accounts.api.base import ApiView
from accounts.api.me import PlayerSerializer
from accounts.api.serializers import Input, Output
from accounts.shared.refusals import Refusal

from . import directory, follows


class ProfileSerializer(Output):
    name = CharField(source="player.username", help_text="The player's name.")
    joined = SerializerMethodField(help_text="The month in which they signed up, as `2027-03`.")
    is_here = BooleanField(source="relation.is_here", help_text="On the site at this moment.")
    is_followed = BooleanField(source="relation.is_followed", help_text="By me.")
    is_blocked = BooleanField(source="relation.is_blocked", help_text="By me.")
    is_reachable = BooleanField(
        source="relation.is_reachable", help_text="Whether I may challenge and follow them."
    )

    def get_joined(self, profile: dict[str, Any]) -> str:
        return f"{timezone.localdate(profile['player'].date_joined):%Y-%m}"


class FollowedSerializer(PlayerSerializer):
    is_here = BooleanField(help_text="On the site at this moment.")


class SearchSerializer(Input):
    name = CharField(max_length=150, help_text="Part of a name, in any case, with any accents.")


def player_with(name: str) -> models.Player:
    if player := directory.player_named(name):
        return player
    raise Refusal("no_such_player", _("Aucun joueur ne s’appelle « %s ».") % name)


class PlayersView(ApiView):
    has_pages = False

    @extend_schema(
        "find_players", parameters=[SearchSerializer], responses=PlayerSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """Find up to twenty players by name."""
        return self.only_page(
            PlayerSerializer, directory.search(self.read(SearchSerializer)["name"], self.player)
        )


class ProfileView(ApiView):
    @extend_schema("get_player", responses=ProfileSerializer)
    def get(self, request: Request, name: str) -> Response:
        """Read who a player is, and how I stand to them."""
        player = player_with(name)
        relation = directory.relation_to(player, self.player)
        return self.answer(ProfileSerializer, {"player": player, "relation": relation})


class FollowsView(ApiView):
    @extend_schema("list_follows", responses=FollowedSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the players whom I follow."""
        return self.page(FollowedSerializer, follows.followed_by(self.player).order_by("pk"))


class FollowView(ApiView):
    @extend_schema("follow", request=None, responses={204: None})
    def put(self, request: Request, name: str) -> Response:
        """Follow a player. They are not told."""
        follows.follow(self.player, player_with(name))
        return Response(status=204)

    @extend_schema("unfollow", responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        """Stop following a player, if I do."""
        follows.unfollow(self.player, player_with(name))
        return Response(status=204)


urlpatterns = [
    path("me/follows/", FollowsView.as_view()),
    path("me/follows/<str:name>/", FollowView.as_view()),
    path("players/", PlayersView.as_view()),
    path("players/<str:name>/", ProfileView.as_view()),
]
