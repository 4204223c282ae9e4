from django.contrib import admin

from accounts.models import OutgoingEmail
from accounts.shared.admin_base import ReadOnlyMixin


@admin.register(OutgoingEmail)
class OutgoingEmailAdmin(ReadOnlyMixin, admin.ModelAdmin[OutgoingEmail]):
    """Never shows what an e-mail says: its link would give staff the player's account."""

    list_display = ("created_at", "address", "kind", "status", "failures", "error")
    fields = (*list_display, "player", "tried_at", "next_try_at")
    list_filter = ("status", "kind")
    search_fields = ("address",)
