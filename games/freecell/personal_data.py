from typing import ClassVar

from accounts.models import Player
from accounts.privacy import registry
from games.actions import submit

from .models import FreeCellGame
from .records import Result, records_of


@registry.register
class FreeCell(registry.Chapter):
    covers: ClassVar = {"freecell.Tally.player": "Exported. It stays, like the games."}

    def export(self, player: Player) -> registry.Sections:
        games = FreeCellGame.objects.filter(seats__player=player, deal_number__isnull=False)
        return {
            "freecell_deals": games.order_by("pk").values("code", "deal_number").iterator(),
            "freecell_records": {
                name: value._asdict() if isinstance(value, Result) else value
                for name, value in vars(records_of(player)).items()
            },
        }

    def wind_up(self, player: Player) -> None:
        for game in FreeCellGame.objects.unfinished().filter(seats__player=player):
            submit(player, game, number=game.move_count + 1, command="quit")
