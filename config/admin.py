from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from solo.admin import SingletonModelAdmin

from .models import LegalNotice, Notice, PrivacyPolicy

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
class StaffTextAdmin(SingletonModelAdmin):
    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        description = f"{PURPOSES[self.model]} {FORMATTING}"
        return [(None, {"fields": self.get_fields(request, obj), "description": description})]
