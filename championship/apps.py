from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ChampionshipConfig(AppConfig):
    name = "championship"
    verbose_name = _("Championnat")

    def ready(self) -> None:
        from games.chevalet.analysis.access import review_rules
        from games.finishing import result_recorders
        from games.models import Source

        from .attempts import record_result
        from .ranking import is_on_a_podium_shown_to

        result_recorders[Source.ATTEMPT] = record_result
        review_rules.append(is_on_a_podium_shown_to)
