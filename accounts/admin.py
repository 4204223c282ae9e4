from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from solo.admin import SingletonModelAdmin

from .admin_base import ReadOnlyMixin
from .models import Entry, Player, TokenSettings

admin.site.register(TokenSettings, SingletonModelAdmin)


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ("username", "email", "balance", "date_joined", "is_active", "is_staff")
    list_select_related = ("wallet",)
    search_fields = ("username", "name_key", "email")
    readonly_fields = ("balance", "last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "email", "password", "balance", "auto_play")}),
        (
            _("Droits"),
            {"fields": ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")},
        ),
        (_("Dates"), {"fields": ("last_login", "date_joined")}),
    )

    @admin.display(description=_("jetons"), ordering="wallet__balance")
    def balance(self, player: Player) -> int | None:
        return player.wallet.balance if hasattr(player, "wallet") else None

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        # The ledger and opponents' games refer to them: deactivate instead.
        return False


@admin.register(Entry)
class EntryAdmin(ReadOnlyMixin, admin.ModelAdmin[Entry]):
    list_display = ("created_at", "wallet", "reason", "amount", "balance_after", "key")
    list_filter = ("reason",)
    list_select_related = ("wallet__player",)
    search_fields = ("wallet__player__username", "wallet__player__name_key", "key")
