from django.apps import AppConfig


class DuplicateConfig(AppConfig):
    name = "games.chevalet.duplicate"
    verbose_name = "Duplicate"

    def ready(self) -> None:
        from games.clocks import outage_callbacks

        from .clocks import postpone_rooms

        outage_callbacks.append(postpone_rooms)
