from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.shared.admin_base import EditableMixin, ReadOnlyMixin
from accounts.shared.admin_lists import LongListMixin

from .models import Participant, Room


@admin.register(Room)
class RoomAdmin(ReadOnlyMixin, LongListMixin, admin.ModelAdmin[Room]):
    """Staff play too, so no draw and no answer is shown."""

    list_display = ("code", "mode", "host", "phase", "number", "created_at")
    list_filter = ("mode", "phase")
    list_select_related = ("host",)
    fields = (*list_display, "is_private", "is_strict", "turn_time", "evening", "ended_at")
    view_on_site = False

    def found(self, text: str, player_ids: list[int]) -> Q:
        return Q(code=text) | Q(host__in=player_ids)


@admin.register(Participant)
class GuestAdmin(EditableMixin, ReadOnlyMixin, LongListMixin, admin.ModelAdmin[Participant]):
    """Hosts type these names, so staff can change one that offends or that someone wants gone."""

    list_display = fields = ("name", "room")
    readonly_fields = ("room",)
    has_change_permission: Any = admin.ModelAdmin.has_change_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[Participant]:
        return super().get_queryset(request).filter(player=None).select_related("room")

    def found(self, text: str, player_ids: list[int]) -> Q:
        return Q(name__icontains=text)

    def save_model(self, request: HttpRequest, obj: Participant, form: Any, change: bool) -> None:
        # The name alone: a turn may have ended since the form was read.
        obj.save(update_fields=["name"])
