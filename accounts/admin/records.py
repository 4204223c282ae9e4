from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.utils.translation import gettext_lazy as _
from solo.admin import SingletonModelAdmin

from accounts.admin_base import ReadOnlyMixin
from accounts.models import Entry, TokenSettings

admin.site.register(TokenSettings, SingletonModelAdmin)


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
