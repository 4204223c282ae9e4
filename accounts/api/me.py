"""The key's own player: their wallet, and those whom they block."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.fields import BooleanField, CharField, ChoiceField, DateTimeField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import models
from accounts.blocks import another_player, block

from .base import ApiView
from .serializers import Output


class MeSerializer(Output):
    name = CharField(source="player.username", help_text="The player's name.")
    balance = IntegerField(source="player.wallet.balance", help_text="Their tokens.")
    key_name = CharField(source="name", help_text="What they called this key.")
    may_compete = BooleanField(
        help_text="Whether staff let this key play in the championship and in rated games."
    )


class LedgerEntrySerializer(Output):
    id = IntegerField(help_text="Greater for a later entry.")
    amount = IntegerField(help_text="Tokens received, or if negative, spent.")
    balance_after = IntegerField(help_text="The balance that it left.")
    reason = ChoiceField(models.Entry.Reason.values, help_text="Why the tokens moved.")
    note = CharField(help_text="Which round, or the reason that staff gave. It may be empty.")
    created_at = DateTimeField(help_text="When they moved.")


class PlayerSerializer(Output):
    name = CharField(source="username", help_text="The player's name.")


class MeView(ApiView):
    @extend_schema("get_me", responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Read whose key this is, and their balance."""
        return self.answer(MeSerializer, self.key)


class LedgerView(ApiView):
    @extend_schema("list_ledger", responses=LedgerEntrySerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the changes to my balance, the latest first."""
        return self.page(LedgerEntrySerializer, self.player.wallet.entries.order_by("-pk"))


class BlocksView(ApiView):
    @extend_schema("list_blocks", responses=PlayerSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the players whom I block."""
        return self.page(PlayerSerializer, self.player.blocked.order_by("pk"))


class BlockView(ApiView):
    @extend_schema("block", request=None, responses={204: None})
    def put(self, request: Request, name: str) -> Response:
        """Block a player.

        They can no longer challenge me, join me, follow me or speak to me.
        """
        block(self.player, another_player(self.player, name))
        return Response(status=204)

    @extend_schema("unblock", responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        """Lift a block, if there is one."""
        self.player.blocked.remove(*self.player.blocked.named(name))
        return Response(status=204)


urlpatterns = [
    path("", MeView.as_view()),
    path("ledger/", LedgerView.as_view()),
    path("blocks/", BlocksView.as_view()),
    path("blocks/<str:name>/", BlockView.as_view()),
]
