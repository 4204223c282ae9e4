from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from solo.admin import SingletonModelAdmin

from accounts.admin_base import ReadOnlyMixin
from games.models import Kind

from .models import Attempt, ChampionshipSettings, Quest, QuestSettings, Round, Standing

PRIZES = ("first_prize", "second_prize", "third_prize")
TERMS = ("attempts_allowed", "entry_fee", *PRIZES)


@admin.register(ChampionshipSettings)
class ChampionshipSettingsAdmin(admin.ModelAdmin[ChampionshipSettings]):
    list_display = ("kind", *TERMS)

    def get_fieldsets(self, request: HttpRequest, obj: ChampionshipSettings | None = None) -> Any:
        fields = (*TERMS, "turn_minutes") if obj and obj.kind == Kind.CHEVALET else TERMS
        description = _("Un changement vaut à partir de la prochaine manche, à 21 h.")
        return [(None, {"fields": fields, "description": description})]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(QuestSettings)
class QuestSettingsAdmin(SingletonModelAdmin):
    fieldsets = (
        (
            None,
            {"fields": PRIZES, "description": _("Un changement vaut à partir du mois prochain.")},
        ),
    )


@admin.register(Round)
class RoundAdmin(ReadOnlyMixin, admin.ModelAdmin[Round]):
    list_display = ("__str__", "opened_at", "closes_at", "closed_at", "ranking")
    list_filter = ("kind",)
    fields = (
        *("kind", "opened_at", "closes_at", "closed_at", "ranking", *TERMS),
        *("word_list", "bot_version", "seed_hash", "seed_once_closed"),
    )

    @admin.display(description=_("classement"))
    def ranking(self, round_: Round) -> str:
        url = reverse(
            "admin:championship_standing_changelist", query={"round__id__exact": round_.pk}
        )
        return format_html('<a href="{}">{}</a>', url, _("Voir le classement"))

    @admin.display(description=_("empreinte du tirage"))
    def seed_hash(self, round_: Round) -> str:
        return round_.seed_hash

    @admin.display(description=_("graine du tirage"))
    def seed_once_closed(self, round_: Round) -> str:
        return round_.public_seed or str(_("secrète jusqu’à la clôture"))


@admin.register(Attempt)
class AttemptAdmin(ReadOnlyMixin, admin.ModelAdmin[Attempt]):
    list_display = ("__str__", "round", "score", "ended_at", "counts")
    list_filter = ("round__kind", "counts")
    list_select_related = ("player", "round")
    search_fields = ("player__username", "player__name_key")


@admin.register(Standing)
class StandingAdmin(ReadOnlyMixin, admin.ModelAdmin[Standing]):
    list_display = ("player", "round", "rank", "score", "reached_at", "prize", "quest_points")
    list_select_related = ("player", "round")
    ordering = ("-round", "-score", "reached_at")
    search_fields = ("player__username", "player__name_key")


@admin.register(Quest)
class QuestAdmin(ReadOnlyMixin, admin.ModelAdmin[Quest]):
    list_display = ("__str__", *PRIZES, "closed_at")
