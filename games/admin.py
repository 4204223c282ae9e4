from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.shared.admin_base import ReadOnlyMixin
from accounts.shared.admin_lists import LongListMixin

from .models import Game, Move, Seat


class SeatInline(ReadOnlyMixin, admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ("index", "player", "bot_level", "score", "outcome", "is_awaited")


class MoveInline(ReadOnlyMixin, admin.TabularInline[Move, Game]):
    model = Move
    fields = ("seat", "played_at")


@admin.register(Game)
class GameAdmin(ReadOnlyMixin, LongListMixin, admin.ModelAdmin[Game]):
    """Staff play too, so neither the seed nor the state, with its racks and bag, is shown."""

    list_display = ("code", "kind", "players", "status", "move_count", "created_at")
    list_filter = ("kind", "status")
    fields = (
        *("code", "kind", "source", "status", "move_count", "turn_time", "game_clock", "is_strict"),
        *("created_at", "started_at", "ended_at", "sealed_until"),
    )
    inlines = (SeatInline, MoveInline)
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("seats__player")

    def found(self, text: str, player_ids: list[int]) -> Q:
        if game_ids := list(Game.objects.filter(code=text).values_list("pk", flat=True)):
            return Q(pk__in=game_ids)
        return Q(pk__in=Seat.objects.filter(player__in=player_ids).values("game"))

    def get_inlines(self, request: HttpRequest, obj: Game | None) -> list[Any]:
        # Moves would give away a sealed board, or the tiles just exchanged.
        return [*self.inlines] if obj and obj.is_over and not obj.is_sealed else [SeatInline]

    @admin.display(description=_("joueurs"))
    def players(self, game: Game) -> str:
        return " – ".join(map(str, game.seats.all()))
