from typing import ClassVar

from django.db.models import Prefetch, Q

from accounts.models import Player
from accounts.privacy import registry

from .actions import apply_due_timeout
from .models import Game, Move, Seat
from .referees import Json

GAMES_AT_A_TIME = 100


@registry.register
class Games(registry.Chapter):
    covers: ClassVar = {
        "games.Seat.player": (
            "Exported with no seed and no position, and no move while sealed. "
            "Each kind ends those that run; all stay, for opponents and `audit`."
        ),
        "games.Game.invitee": "Exported. Declined if it still waits; then it stays.",
        "games.Result.player": "It only indexes the exported games, and stays with them.",
        "games.Result.opponent": "The opponent's own. It stays.",
    }

    def export(self, player: Player) -> registry.Sections:
        games = Game.objects.filter(seats__player=player).defer("seed", "state").order_by("pk")
        seats = Prefetch("seats", Seat.objects.select_related("player"))
        games = games.prefetch_related(seats, "moves")
        return {
            "games": (_game(game, player) for game in games.iterator(GAMES_AT_A_TIME)),
            "challenges": player.challenges.values("code", "status", "created_at").iterator(),
        }

    def wind_up(self, player: Player) -> None:
        """Lock the player's games in the usual order, before each kind ends its own."""
        seated = Seat.objects.filter(player=player).values("game")
        games = Game.objects.unfinished().filter(Q(pk__in=seated) | Q(invitee=player))
        for game in games.order_by("pk").select_for_update(no_key=True):
            apply_due_timeout(game)


def _game(game: Game, player: Player) -> Json:
    seats = list(game.seats.all())
    mine = next(seat for seat in seats if seat.player_id == player.pk)
    fields = (
        *("code", "kind", "status", "is_private", "is_training", "is_rated", "turn_time"),
        *("created_at", "started_at", "ended_at", "source", "sealed_until"),
        *("game_clock", "is_strict"),
    )
    return {
        **{name: getattr(game, name) for name in fields},
        "my_seat": mine.index,
        "my_last_phrase": mine.phrase,
        "seats": [{"name": str(it), "score": it.score, "outcome": it.outcome} for it in seats],
        "moves": None if game.is_sealed else [_move(move, mine) for move in game.moves.all()],
    }


def _move(move: Move, mine: Seat) -> Json:
    # An opponent's command would tell which tiles they exchanged.
    command = {"command": move.command} if move.seat == mine.index else {}
    times = {"at": move.played_at, "time_used": move.time_used}
    return {"seat": move.seat, **times, **command, **move.detail}
