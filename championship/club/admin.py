from django.contrib import admin

from accounts.shared.admin_base import EditableMixin, ReadOnlyMixin, SettingsAdmin

from .models import Club, Meeting, Season

admin.site.register(Club, SettingsAdmin)


@admin.register(Season)
class SeasonAdmin(EditableMixin, admin.ModelAdmin[Season]):
    list_display = ("name", "first_day", "last_day", "marks_counted")


@admin.register(Meeting)
class MeetingAdmin(ReadOnlyMixin, admin.ModelAdmin[Meeting]):
    """Meetings are run from the desk."""

    list_display = fields = ("starts_at", "kind", "place", "host", "closed_at")
    list_select_related = ("host",)
    ordering = ("-starts_at",)
