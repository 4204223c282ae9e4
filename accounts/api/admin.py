from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.shared.admin_base import NothingToDo, ReadOnlyMixin, confirmed_action
from accounts.shared.http import PlayerRequest

from .keys import revoke_key, set_may_compete
from .models import ApiKey


@admin.register(ApiKey)
class ApiKeyAdmin(ReadOnlyMixin, admin.ModelAdmin[ApiKey]):
    list_display = fields = (
        *("beginning", "player", "name"),
        *("may_compete", "created_at", "last_used_at"),
    )
    list_filter = ("may_compete",)
    list_select_related = ("player",)
    search_fields = ("player__username", "player__name_key", "name", "beginning")
    actions = ("revoke", "admit", "exclude_again")

    @confirmed_action(
        _("Révoquer la clé"),
        permission="revoke",
        warning=_("Ces clés cesseront aussitôt de fonctionner, et pour de bon."),
    )
    def revoke(self, request: PlayerRequest, key: ApiKey, values: dict[str, Any]) -> None:
        if not revoke_key(key):
            raise NothingToDo(_("La clé %s est déjà révoquée.") % key)

    @confirmed_action(
        _("Admettre en compétition"),
        permission="admit",
        warning=_("Avec ces clés, un programme pourra jouer au championnat et en partie classée."),
    )
    def admit(self, request: PlayerRequest, key: ApiKey, values: dict[str, Any]) -> None:
        if not set_may_compete(key, True, by=request.user):
            raise NothingToDo(_("La clé %s est déjà admise en compétition.") % key)

    @confirmed_action(
        _("Retirer de la compétition"),
        permission="admit",
        warning=_("Ces clés ne pourront plus jouer au championnat ni en partie classée."),
    )
    def exclude_again(self, request: PlayerRequest, key: ApiKey, values: dict[str, Any]) -> None:
        if not set_may_compete(key, False, by=request.user):
            raise NothingToDo(_("La clé %s est déjà hors compétition.") % key)

    def has_revoke_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("api.revoke_apikey")

    def has_admit_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("api.admit_apikey")
