from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import Entry, TokenSettings
from accounts.shared.admin_base import ReadOnlyMixin, SettingsAdmin
from accounts.shared.admin_lists import LongListMixin

admin.site.register(TokenSettings, SettingsAdmin)

MOST_NOTES_FOUND = 1000


@admin.register(Entry)
class EntryAdmin(ReadOnlyMixin, LongListMixin, admin.ModelAdmin[Entry]):
    list_display = ("created_at", "wallet", "reason", "note", "amount", "balance_after")
    list_filter = ("reason", "created_at")
    list_select_related = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).prefetch_related("wallet__player")

    def found(self, text: str, player_ids: list[int]) -> Q:
        # Other notes only name a round, by its date.
        explained = Entry.objects.filter(reason=Entry.Reason.ADJUSTMENT, note__icontains=text)
        ids = [
            *Entry.objects.filter(key=text).values_list("pk", flat=True),
            *explained.order_by("-pk").values_list("pk", flat=True)[:MOST_NOTES_FOUND],
        ]
        return Q(wallet__in=player_ids) | Q(pk__in=ids)


@admin.register(LogEntry)
class LogAdmin(ReadOnlyMixin, admin.ModelAdmin[LogEntry]):
    list_display = fields = ("action_time", "user", "object_repr", "what")
    list_filter = ("action_time",)
    list_select_related = ("user",)
    search_fields = ("user__username", "object_repr", "change_message")

    @admin.display(description=_("action"))
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message()
