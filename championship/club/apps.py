from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClubConfig(AppConfig):
    name = "championship.club"
    verbose_name = _("Le club")

    def ready(self) -> None:
        from games.chevalet.duplicate.rooms import arrival_recorders
        from games.finishing import result_recorders
        from games.models import Source

        from .meetings import record_arrival
        from .tables import record_result

        result_recorders[Source.MEETING] = record_result
        arrival_recorders[Source.MEETING] = record_arrival
