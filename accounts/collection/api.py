from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.fields import BooleanField, CharField, ChoiceField, DateTimeField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.serializers import Output
from accounts.profiles.api import player_with

from . import shop, showcase
from .things import Slot, thing_with


class ThingSerializer(Output):
    id = CharField(source="thing.id", help_text="It never changes.")
    slot = ChoiceField(Slot.values, source="thing.slot", help_text="I use one thing of each slot.")
    name = CharField(source="thing.name", help_text="In the player's language.")
    price = IntegerField(source="thing.price", help_text="In tokens.")
    is_owned = BooleanField(help_text="Whether I have bought it.")
    is_used = BooleanField(help_text="Whether my pages show it.")


class BadgeSerializer(Output):
    id = CharField(source="badge.id", help_text="It never changes.")
    name = CharField(source="badge.name", help_text="In the player's language.")
    description = CharField(source="badge.description", help_text="What earns it.")
    tokens = IntegerField(source="badge.tokens", help_text="What it brings.")
    goal = IntegerField(source="badge.goal", help_text="The count that earns it.")
    reached = IntegerField(help_text="The count so far, up to the goal.")
    earned_at = DateTimeField(allow_null=True, help_text="When it was awarded, if it has been.")


class CollectionView(ApiView):
    has_pages = False

    @extend_schema("list_things", responses=ThingSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List all that tokens buy."""
        return self.only_page(ThingSerializer, shop.offers_to(self.player))


class MyThingsView(ApiView):
    has_pages = False

    @extend_schema("list_my_things", responses=ThingSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the things that I own."""
        owned = [offer for offer in shop.offers_to(self.player) if offer.is_owned]
        return self.only_page(ThingSerializer, owned)


class MyThingView(ApiView):
    @extend_schema("buy_thing", request=None, responses=ThingSerializer)
    def put(self, request: Request, thing_id: str) -> Response:
        """Buy a thing and use it. If I own it already, nothing changes."""
        shop.buy(self.player, thing := thing_with(thing_id))
        return self.answer(ThingSerializer, shop.offer_of(thing, self.player))


class UseView(ApiView):
    @extend_schema("use_thing", request=None, responses={204: None})
    def put(self, request: Request, thing_id: str) -> Response:
        """Use a thing that I own, instead of any other of its slot."""
        shop.use(self.player, thing_with(thing_id))
        return Response(status=204)

    @extend_schema("put_thing_away", responses={204: None})
    def delete(self, request: Request, thing_id: str) -> Response:
        """Stop using a thing. It stays mine."""
        shop.put_away(self.player, thing_with(thing_id))
        return Response(status=204)


class MyBadgesView(ApiView):
    has_pages = False

    @extend_schema("list_my_badges", responses=BadgeSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List every badge, with my progress."""
        return self.only_page(BadgeSerializer, showcase.steps_of(self.player))


class PlayerBadgesView(ApiView):
    has_pages = False

    @extend_schema("list_badges", responses=BadgeSerializer(many=True))
    def get(self, request: Request, name: str) -> Response:
        """List a player's badges. Another player's show after the next closing."""
        return self.only_page(BadgeSerializer, showcase.earned_by(player_with(name), self.player))


urlpatterns = [
    path("collection/", CollectionView.as_view()),
    path("me/collection/", MyThingsView.as_view()),
    path("me/collection/<slug:thing_id>/", MyThingView.as_view()),
    path("me/collection/<slug:thing_id>/use/", UseView.as_view()),
    path("me/badges/", MyBadgesView.as_view()),
    path("players/<str:name>/badges/", PlayerBadgesView.as_view()),
]
