from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.shared.admin_base import ReadOnlyMixin, confirmed_action
from accounts.shared.admin_lists import LongListMixin
from accounts.shared.http import PlayerRequest
from championship import sanctions
from championship.models import Attempt, Standing
from championship.suspicion import has_a_twin


class ResultAdmin(ReadOnlyMixin, LongListMixin, admin.ModelAdmin[Any]):
    """For rows that name a player in a round."""

    # Read apart, or the database may join every row before it picks a page of them.
    list_select_related = ()
    actions = ("disqualify",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("player", "round")

    @confirmed_action(
        _("Disqualifier le joueur de cette manche"),
        permission="disqualify",
        warning=_(
            "Ces joueurs sortiront du classement, sans remboursement. Si la manche est close, "
            "les prix et les points de quête seront corrigés. C’est définitif."
        ),
    )
    def disqualify(
        self, request: PlayerRequest, row: Attempt | Standing, values: dict[str, Any]
    ) -> None:
        sanctions.disqualify(row.round, row.player, reason=values["reason"], by=request.user)

    def has_disqualify_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("championship.disqualify_player")


class FlagFilter(admin.SimpleListFilter):
    title = _("signalement")
    parameter_name = "flag"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, StrOrPromise]]:
        return [
            ("any", _("Tous les signalés")),
            ("twin", _("Coups identiques")),
            ("hasty", _("Cadence inhumaine")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Attempt]) -> QuerySet[Attempt]:
        twin, hasty = Q(has_a_twin()), Q(is_hasty=True)
        conditions = {"any": twin | hasty, "twin": twin, "hasty": hasty}
        return queryset.filter(conditions.get(self.value() or "", Q()))


@admin.register(Attempt)
class AttemptAdmin(ResultAdmin):
    list_display = ("player", "round", "number", "score", "ended_at", "counts", "flags")
    list_filter = (FlagFilter, "round__kind", "counts", "ended_at")
    fields = ("round", "player", "number", "game", "score", "ended_at", "counts", "flags")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        attempts: QuerySet[Attempt] = super().get_queryset(request)
        return attempts.annotate(has_twin=has_a_twin())

    @admin.display(description=_("signalement"))
    def flags(self, attempt: Any) -> str:
        # Twins share a mark, so that staff can pair them.
        twin = _("coups identiques (groupe %s)") % attempt.moves_digest[:4]
        flags = [twin] * attempt.has_twin + [str(_("cadence inhumaine"))] * attempt.is_hasty
        return ", ".join(flags)


@admin.register(Standing)
class StandingAdmin(ResultAdmin):
    list_display = fields = (
        "player",
        "round",
        "rank",
        "score",
        "reached_at",
        "prize",
        "quest_points",
    )
    list_filter = ("round__kind", "reached_at")
    ordering = ("-round", "-score", "reached_at")
