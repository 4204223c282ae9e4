from django.apps import AppConfig


class DuplicateConfig(AppConfig):
    name = "games.chevalet.duplicate"
    verbose_name = "Duplicate"

    def ready(self) -> None:
        from games.alerts import alert_sources
        from games.clocks import outage_callbacks

        from .alerts import rooms_that_wait
        from .clocks import postpone_rooms

        outage_callbacks.append(postpone_rooms)
        alert_sources.append(rooms_that_wait)
