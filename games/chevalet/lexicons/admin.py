from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.helpers import AdminForm
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.shared.admin_base import ReadOnlyMixin
from accounts.shared.refusals import Refusal

from . import proposals, versions
from .forms import ImportForm
from .models import Proposal, Verdict, WordList
from .reviews import Review, written_inflections
from .wording import SKIPS


@admin.register(WordList)
class WordListAdmin(ReadOnlyMixin, admin.ModelAdmin[WordList]):
    list_display = fields = (
        *("name", "version", "word_count"),
        *("is_default", "is_offered", "is_official", "created_at"),
    )
    ordering = ("name", "-version")
    actions = ("make_default", "offer", "withdraw")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("lexicons.add_wordlist")

    def has_choose_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("lexicons.change_wordlist")

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Not the stock view, which would hold a transaction open while the file is read.
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        if not self.has_choose_permission(request):
            form.fields["is_default"].disabled = True
        context = {**self.admin_site.each_context(request), "opts": self.opts}
        if imported := form.save():
            report = imported.report
            skips = [
                (SKIPS[why], n, report.examples[why]) for why, n in report.skipped.most_common()
            ]
            context |= {"title": _("Lexique importé"), "imported": imported, "skips": skips}
            self.log_addition(request, imported.word_list, [{"added": {}}])
        else:
            fields = AdminForm(form, [(None, {"fields": list(form.fields)})], {})  # type: ignore[arg-type]
            context |= {"title": _("Importer un lexique"), "fieldsets": fields}
        return render(request, "admin/lexicons/wordlist/import.html", context)

    @admin.action(description=_("En faire le lexique par défaut"), permissions=["choose"])
    def make_default(self, request: HttpRequest, chosen: QuerySet[WordList]) -> None:
        if len({word_list.name for word_list in chosen}) != 1:
            self.message_user(request, _("Choisissez un seul lexique."), messages.ERROR)
            return
        word_list = versions.make_default(chosen[0])
        self.log_change(request, word_list, str(_("Lexique par défaut")))
        self.message_user(request, _new_games_use(word_list))

    @admin.action(description=_("Rendre disponible"), permissions=["choose"])
    def offer(self, request: HttpRequest, chosen: QuerySet[WordList]) -> None:
        versions.set_offered({word_list.name for word_list in chosen}, True)
        self.message_user(request, _("Les joueurs peuvent choisir ces lexiques."))

    @admin.action(description=_("Rendre indisponible"), permissions=["choose"])
    def withdraw(self, request: HttpRequest, chosen: QuerySet[WordList]) -> None:
        try:
            versions.set_offered({word_list.name for word_list in chosen}, False)
        except Refusal as refusal:
            self.message_user(request, refusal.message, messages.ERROR)
        else:
            self.message_user(request, _("Ces lexiques ne serviront plus aux nouvelles parties."))


@admin.register(Proposal)
class ProposalAdmin(admin.ModelAdmin[Proposal]):
    list_display = ("word", "list_name", "requests", "verdict", "review")
    list_filter = ("verdict", "list_name")
    search_fields = ("word",)
    readonly_fields = (
        *("word", "list_name", "definition", "inflections"),
        *("players", "created_at", "verdict", "decided_by"),
    )
    fields = (*readonly_fields, "base_form")
    actions = ("accept", "reject")
    list_per_page = 30

    def get_queryset(self, request: HttpRequest) -> QuerySet[Proposal]:
        proposals = super().get_queryset(request)
        counted = proposals.annotate(requests=Count("players"), waits=Q(verdict=Verdict.PENDING))
        return counted.order_by("-waits", "-requests", "word")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Proposal | None = None) -> bool:
        # The next version of a list would lose an accepted word.
        return False

    def save_model(self, request: HttpRequest, obj: Proposal, form: Any, change: bool) -> None:
        # A colleague may have decided since this page was opened.
        obj.save(update_fields=["base_form"])

    @admin.display(description=_("demandes"), ordering="requests")
    def requests(self, proposal: Any) -> int:
        return int(proposal.requests)

    @admin.display(description=_("définition"))
    def definition(self, proposal: Proposal) -> str:
        return render_to_string("lexicons/review.html#meaning", {"review": Review(proposal)})

    @admin.display(description=_("définition et autres formes"))
    def review(self, proposal: Proposal) -> str:
        # The list is one form, so what staff write here is posted with their action.
        return render_to_string("lexicons/review.html", {"review": Review(proposal)})

    @admin.action(
        description=_("Accepter ces mots, avec leurs autres formes"), permissions=["change"]
    )
    def accept(self, request: HttpRequest, chosen: QuerySet[Proposal]) -> None:
        self.decide(request, chosen, Verdict.ACCEPTED)

    @admin.action(description=_("Refuser ces mots"), permissions=["change"])
    def reject(self, request: HttpRequest, chosen: QuerySet[Proposal]) -> None:
        self.decide(request, chosen, Verdict.REJECTED)

    def decide(self, request: HttpRequest, chosen: QuerySet[Proposal], verdict: Verdict) -> None:
        try:
            written = written_inflections(request.POST, chosen, verdict)
            new_versions = proposals.decide(cast(Player, request.user), chosen, verdict, written)
        except Refusal as refusal:
            self.message_user(request, refusal.message, messages.ERROR)
            return
        self.message_user(request, _("Votre décision est enregistrée."))
        for word_list in new_versions:
            self.message_user(request, _new_games_use(word_list))


def _new_games_use(word_list: WordList) -> str:
    message = _("Les nouvelles parties utiliseront la version %(version)d de « %(name)s ».")
    return message % {"version": word_list.version, "name": word_list.name}
