from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Parties")

    def ready(self) -> None:
        from .actions import finish_callbacks
        from .history import add_to_history

        finish_callbacks.append(add_to_history)
