from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "games.chevalet.ratings"

    def ready(self) -> None:
        from games.actions import finish_callbacks

        from .actions import rate_game

        finish_callbacks.append(rate_game)
