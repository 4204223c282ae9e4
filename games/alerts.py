"""What cannot wait until a player next looks at their list of games."""

from typing import Literal, NamedTuple

from accounts.models import Player

from .models import Game, Seat, Status

MOST_OF_A_KIND = 3


class Alert(NamedTuple):
    reason: Literal["started", "turn", "challenge"]
    game: Game
    opponent: Seat

    @property
    def key(self) -> str:
        """Pages ring once for each."""
        turn = self.game.move_count if self.reason == "turn" else 0
        return f"{self.reason}.{self.game.code}.{turn}"

    @property
    def can_wait(self) -> bool:
        """A slow game's turn is told when it comes, and not again on each page."""
        return self.reason == "turn" and not self.game.has_clock_of_minutes


def alerts_for(player: Player, *, besides: str = "") -> list[Alert]:
    """Return the most pressing first, leaving out the game whose code is `besides`."""
    running = Game.objects.unfinished_for(player).filter(status=Status.PLAYING).defer("state")
    alerts = []
    for game in running.exclude(code=besides):
        seats = list(game.seats.all())
        mine = next(seat for seat in seats if seat.player_id == player.pk)
        for opponent in (seat for seat in seats if seat is not mine):
            if mine.is_awaited:
                alerts.append(Alert("started", game, opponent))
            # A bot can be left waiting, unless a clock runs.
            elif game.to_move == mine.index and (game.turn_time or not opponent.is_bot):
                alerts.append(Alert("turn", game, opponent))
    challenges = Game.objects.challenges_to(player).exclude(code=besides)[:MOST_OF_A_KIND]
    slow = [alert for alert in alerts if alert.can_wait]
    return [
        *[alert for alert in alerts if not alert.can_wait][:MOST_OF_A_KIND],
        *(Alert("challenge", game, game.seats.all()[0]) for game in challenges),
        *slow,
    ]
