from django.apps import AppConfig


class FreeCellConfig(AppConfig):
    name = "games.freecell"
    verbose_name = "FreeCell"

    def ready(self) -> None:
        from games import referees
        from games.actions import finish_callbacks
        from games.models import Kind

        from .records import count_game
        from .referee import FreeCellReferee

        referees.register(Kind.FREECELL, FreeCellReferee())
        finish_callbacks.append(count_game)
