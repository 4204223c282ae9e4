from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.privacy import flags
from accounts.shared.admin_base import SettingsAdmin

from .models import LegalNotice, Notice, PrivacyPolicy, StaffText

FORMATTING = _(
    "Une ligne vide sépare les paragraphes. Écrivez « ## Titre », « **gras** », « - liste » "
    "ou « [lien](https://…) »."
)
PURPOSES = {
    Notice: _("Ce mot est épinglé sur la page d’accueil. Videz-le pour le retirer."),
    LegalNotice: _(
        "Indiquez qui édite le site, qui en dirige la publication, comment les joindre, "
        "ainsi que le nom et les coordonnées de l’hébergeur."
    ),
    PrivacyPolicy: _(
        "Indiquez qui répond des données, comment le joindre, et combien de temps vous gardez "
        "sauvegardes et journaux. La page décrit ensuite ce que le logiciel conserve."
    ),
}


@admin.register(Notice, LegalNotice, PrivacyPolicy)
class StaffTextAdmin(SettingsAdmin):
    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        description = f"{PURPOSES[self.model]} {FORMATTING}"
        return [(None, {"fields": self.get_fields(request, obj), "description": description})]

    def save_model(self, request: HttpRequest, obj: StaffText, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        flags.clear_outdated(obj)
        if warning := _warning_for(obj):
            self.message_user(request, warning, messages.WARNING)


def _warning_for(written: StaffText) -> StrOrPromise | None:
    is_english_only = written.english and not written.french
    if not isinstance(written, Notice):
        return _("Sans texte français, tout le monde lit l’anglais.") if is_english_only else None
    if is_english_only:
        return _("Sans texte français, ce mot n’est affiché dans aucune langue.")
    if written.french and written.is_past:
        return _("Ce mot n’est pas affiché : son dernier jour est passé.")
    return None
