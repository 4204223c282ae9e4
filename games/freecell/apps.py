from django.apps import AppConfig


class FreeCellConfig(AppConfig):
    name = "games.freecell"
    verbose_name = "FreeCell"

    def ready(self) -> None:
        from games import referees
        from games.models import Kind

        from .referee import FreeCellReferee

        referees.register(Kind.FREECELL, FreeCellReferee())
