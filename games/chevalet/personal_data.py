from accounts.models import Player
from accounts.privacy import registry
from games.actions import submit
from games.models import Status

from .actions import close_table
from .engine.commands import Act
from .models import ChevaletGame


@registry.register
class Chevalet(registry.Chapter):
    def wind_up(self, player: Player) -> None:
        """Leave each table as the player could by hand: no result if that is still allowed."""
        unfinished = ChevaletGame.objects.unfinished()
        for game in unfinished.filter(invitee=player, status=Status.WAITING):
            close_table(player, game)
        for game in unfinished.filter(seats__player=player):
            if game.status == Status.WAITING:
                close_table(player, game)
            else:
                may_call_off = game.match.can_call_off and not game.is_attempt
                act = Act.CALL_OFF if may_call_off else Act.RESIGN
                submit(player, game, number=game.move_count + 1, command=str(act))
