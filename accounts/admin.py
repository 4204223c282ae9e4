from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from solo.admin import SingletonModelAdmin

from . import moderation
from .admin_base import ReadOnlyMixin, ReasonForm, confirmed_action
from .http import PlayerRequest
from .models import Entry, Player, TokenSettings

admin.site.register(TokenSettings, SingletonModelAdmin)

RIGHTS = ("is_staff", "is_superuser", "groups", "user_permissions")


class AdjustmentForm(ReasonForm):
    amount = forms.IntegerField(
        label=_("Jetons"),
        min_value=-1_000_000,
        max_value=1_000_000,
        help_text=_("50 pour en donner, -50 pour en reprendre."),
    )
    field_order = ("amount", "reason")


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ("username", "email", "balance", "last_seen_at", "is_active", "is_staff")
    list_filter = ("is_active", "is_staff", "is_demo", "date_joined")
    list_select_related = ("wallet",)
    search_fields = ("username", "name_key", "email")
    actions = ("adjust_balance", "suspend", "reinstate")
    fieldsets = (
        (None, {"fields": ("username", "email", "password", "balance", "is_active")}),
        (_("Droits"), {"fields": RIGHTS}),
        (_("Dates"), {"fields": ("last_seen_at", "date_joined")}),
    )

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        fields = ["balance", "is_active", "last_seen_at", "date_joined"]
        if obj and obj.is_demo:
            fields.append("username")
        # Or anyone who may edit a player could take their account, or any permission.
        return fields if request.user.is_superuser else [*fields, "email", *RIGHTS]

    def user_change_password(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied
        return super().user_change_password(request, *args, **kwargs)

    @admin.display(description=_("jetons"), ordering="wallet__balance")
    def balance(self, player: Player) -> int | None:
        return player.wallet.balance if hasattr(player, "wallet") else None

    @confirmed_action(
        _("Ajuster le solde"),
        permission="adjust",
        warning=_("Une écriture sera ajoutée au registre pour chacun de ces joueurs."),
        form_class=AdjustmentForm,
    )
    def adjust_balance(
        self, request: PlayerRequest, player: Player, values: dict[str, Any]
    ) -> None:
        moderation.adjust_balance(player, by=request.user, **values)

    @confirmed_action(
        _("Suspendre le compte"),
        permission="suspend",
        warning=_("Ces joueurs seront déconnectés aussitôt et ne pourront plus se connecter."),
    )
    def suspend(self, request: PlayerRequest, player: Player, values: dict[str, Any]) -> None:
        moderation.set_suspended(player, True, by=request.user)

    @confirmed_action(
        _("Rétablir le compte"),
        permission="suspend",
        warning=_("Ces joueurs pourront de nouveau se connecter."),
    )
    def reinstate(self, request: PlayerRequest, player: Player, values: dict[str, Any]) -> None:
        moderation.set_suspended(player, False, by=request.user)

    def has_adjust_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.adjust_balance")

    def has_suspend_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.suspend_player")

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        is_colleague = obj is not None and (obj.is_staff or obj.is_superuser)
        is_allowed = request.user.is_superuser or not is_colleague
        return is_allowed and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        # The ledger and opponents' games refer to them: suspend instead.
        return False


@admin.register(Entry)
class EntryAdmin(ReadOnlyMixin, admin.ModelAdmin[Entry]):
    list_display = ("created_at", "wallet", "reason", "note", "amount", "balance_after")
    list_filter = ("reason", "created_at")
    list_select_related = ("wallet__player",)
    search_fields = ("wallet__player__username", "wallet__player__name_key", "note", "key")


@admin.register(LogEntry)
class LogAdmin(ReadOnlyMixin, admin.ModelAdmin[LogEntry]):
    list_display = fields = ("action_time", "user", "object_repr", "what")
    list_filter = ("action_time",)
    list_select_related = ("user",)
    search_fields = ("user__username", "object_repr", "change_message")

    @admin.display(description=_("action"))
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message()
