from functools import partial
from io import StringIO
from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from accounts.shared.admin_base import ConfirmationForm, ReadOnlyMixin, confirmed_action
from accounts.shared.http import PlayerRequest
from accounts.shared.refusals import Refusal
from championship import sanctions
from championship.export import file_name, write_ranking
from championship.models import PrizeChange, Quest, Round, Sanction, Trophy

from .calendar import repair_page
from .settings import PRIZES, TERMS


@admin.register(Round)
class RoundAdmin(ReadOnlyMixin, admin.ModelAdmin[Round]):
    list_display = ("__str__", "state", "closes_at", "ranking")
    list_filter = ("kind", "is_void")
    date_hierarchy = "closes_at"
    actions = ("export", "void")
    fields = (
        *("kind", "state", "opened_at", "closes_at", "closed_at", "ranking", *TERMS),
        *("word_list", "bot_version", "seed_hash", "seed_once_closed"),
    )

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(partial(repair_page, self))
        return [path("calendar/", view, name="championship_calendar"), *super().get_urls()]

    @admin.display(description=_("état"))
    def state(self, round_: Round) -> str:
        return str(
            _("annulée") if round_.is_void else _("close") if round_.closed_at else _("ouverte")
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

    @confirmed_action(
        _("Exporter le classement pour Excel"),
        permission="export",
        warning=_("Le fichier contient les pseudos et les scores des joueurs."),
        form_class=ConfirmationForm,
    )
    def export(self, request: PlayerRequest, round_: Round, values: dict[str, Any]) -> HttpResponse:
        if len(request.POST.getlist(ACTION_CHECKBOX_NAME)) > 1:
            raise Refusal("one_round", _("%s : exportez une seule manche à la fois.") % round_)
        write_ranking(round_, text := StringIO())
        headers = {"Content-Disposition": content_disposition_header(True, file_name(round_))}
        return HttpResponse(text.getvalue(), "text/csv; charset=utf-8", headers=headers)

    @confirmed_action(
        _("Annuler la manche et la rembourser"),
        permission="void",
        warning=_(
            "Tous les essais seront remboursés, les prix repris et les points de quête retirés. "
            "Une manche ouverte sera remplacée par une autre. C’est définitif."
        ),
    )
    def void(self, request: PlayerRequest, round_: Round, values: dict[str, Any]) -> None:
        sanctions.void(round_, reason=values["reason"], by=request.user)

    def has_export_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("championship.export_ranking")

    def has_void_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("championship.void_round")


class TrophyInline(ReadOnlyMixin, admin.TabularInline[Trophy, Quest]):
    model = Trophy
    fields = ("rank", "player", "prize")


class PrizeChangeInline(ReadOnlyMixin, admin.TabularInline[PrizeChange, Any]):
    model = PrizeChange


@admin.register(Quest)
class QuestAdmin(ReadOnlyMixin, admin.ModelAdmin[Quest]):
    list_display = ("__str__", *PRIZES, "closed_at")
    list_per_page = 12
    inlines = (TrophyInline, PrizeChangeInline)


@admin.register(Sanction)
class SanctionAdmin(ReadOnlyMixin, admin.ModelAdmin[Sanction]):
    list_display = ("__str__", "reason", "decided_by", "created_at")
    list_select_related = ("round", "player", "decided_by")
    search_fields = ("player__username", "player__name_key", "reason")
    inlines = (PrizeChangeInline,)
