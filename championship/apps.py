from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ChampionshipConfig(AppConfig):
    name = "championship"
    verbose_name = _("Championnat")

    def ready(self) -> None:
        from games.actions import finish_callbacks
        from games.chevalet.analysis.access import review_rules

        from .attempts import record_result
        from .ranking import is_on_a_podium_shown_to

        finish_callbacks.append(record_result)
        review_rules.append(is_on_a_podium_shown_to)
