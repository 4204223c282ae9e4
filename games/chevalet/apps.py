from django.apps import AppConfig


class ChevaletConfig(AppConfig):
    name = "games.chevalet"
    verbose_name = "Chevalet"

    def ready(self) -> None:
        from games import referees
        from games.models import Kind

        from .referee import ChevaletReferee

        referees.register(Kind.CHEVALET, ChevaletReferee())
