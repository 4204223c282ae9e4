from django.apps import AppConfig


class ChevaletConfig(AppConfig):
    name = "games.chevalet"
    verbose_name = "Chevalet"

    def ready(self) -> None:
        from games import referees
        from games.clocks import outage_callbacks
        from games.models import Kind

        from .outages import keep_clocks_from_zero
        from .referee import ChevaletReferee

        referees.register(Kind.CHEVALET, ChevaletReferee())
        outage_callbacks.append(keep_clocks_from_zero)
