from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.models import FlaggedText
from accounts.privacy import flags
from accounts.shared.admin_base import (
    ConfirmationForm,
    NothingToDo,
    ReadOnlyMixin,
    confirmed_action,
)
from accounts.shared.http import PlayerRequest


@admin.register(FlaggedText)
class FlaggedTextAdmin(ReadOnlyMixin, admin.ModelAdmin[FlaggedText]):
    list_display = fields = ("word", "place", "wording", "created_at")
    list_per_page = 25
    actions = ("erase", "keep")

    @admin.display(description=_("emplacement"))
    def place(self, flag: FlaggedText) -> str:
        return str(capfirst(flag.record.model._meta.verbose_name))

    @admin.display(description=_("texte"))
    def wording(self, flag: FlaggedText) -> str:
        return flag.text

    @confirmed_action(
        _("Effacer ce mot"),
        permission="review",
        warning=_("Dans ces textes, le mot repéré sera remplacé par « … ». C’est définitif."),
        form_class=ConfirmationForm,
    )
    def erase(self, request: PlayerRequest, flag: FlaggedText, values: dict[str, Any]) -> None:
        if not flags.erase_word(flag):
            raise NothingToDo(_("Ce texte a déjà été relu."))

    @confirmed_action(
        _("Garder ce mot"),
        permission="review",
        warning=_("Ces textes resteront tels quels : assurez-vous qu’ils ne désignent personne."),
        form_class=ConfirmationForm,
    )
    def keep(self, request: PlayerRequest, flag: FlaggedText, values: dict[str, Any]) -> None:
        if not flags.keep_word(flag):
            raise NothingToDo(_("Ce texte a déjà été relu."))

    def has_review_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.review_flaggedtext")
