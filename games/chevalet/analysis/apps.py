from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class AnalysisConfig(AppConfig):
    name = "games.chevalet.analysis"
    verbose_name = _("Analyses")

    def ready(self) -> None:
        # Apps above this one may widen who can go over a game: see access.opens_for_review.
        autodiscover_modules("review_rules")
