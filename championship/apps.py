from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ChampionshipConfig(AppConfig):
    name = "championship"
    verbose_name = _("Championnat")

    def ready(self) -> None:
        from games.actions import finish_callbacks

        from .attempts import record_result

        finish_callbacks.append(record_result)
