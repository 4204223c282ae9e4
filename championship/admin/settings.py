from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.shared.admin_base import EditableMixin, SettingsAdmin
from accounts.shared.closing_time import closing_hour
from championship.models import ChampionshipSettings, QuestSettings
from games.models import Kind

PRIZES = ("first_prize", "second_prize", "third_prize")
TERMS = ("attempts_allowed", "entry_fee", *PRIZES)


@admin.register(ChampionshipSettings)
class ChampionshipSettingsAdmin(EditableMixin, admin.ModelAdmin[ChampionshipSettings]):
    list_display = ("kind", *TERMS)

    def get_fieldsets(self, request: HttpRequest, obj: ChampionshipSettings | None = None) -> Any:
        fields = (*TERMS, "turn_minutes") if obj and obj.kind == Kind.CHEVALET else TERMS
        description = gettext("Un changement vaut à partir de la prochaine manche, à %(hour)s.")
        description %= {"hour": closing_hour()}
        return [(None, {"fields": fields, "description": description})]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(QuestSettings)
class QuestSettingsAdmin(SettingsAdmin):
    fieldsets = (
        (
            None,
            {"fields": PRIZES, "description": _("Un changement vaut à partir du mois prochain.")},
        ),
    )
