from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "games.chevalet.ratings"

    def ready(self) -> None:
        from games.actions import finish_callbacks

        from .actions import rate_game
        from .records import count_game

        finish_callbacks.extend([count_game, rate_game])
