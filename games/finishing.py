"""All that happens when a game finishes, inside the transaction of its last move.

Rows are locked in the order of `finish`, so that two endings cannot deadlock:

1. the game, which the move has locked already;
2. the players' records: FreeCell's tally, or Chevalet's rivalries then ratings, each by player id;
3. the source's rows: an attempt, then its standing.

Nothing here may lock a round, since a closing locks its round and then waits for the games.
"""

from collections.abc import Callable

from accounts.collection.badges import recount
from accounts.shared import prepared

from .history import add_to_history
from .models import Game
from .referees import Ruling, referee_of

# What a result means to the source of its game. The app that owns the source adds it, in `ready`.
result_recorders: dict[str, Callable[[Game], None]] = {}
# For apps outside the project. They run last.
finish_callbacks: list[Callable[[Game], None]] = []


def finish(game: Game, ruling: Ruling) -> None:
    for seat, result in zip(game.table, ruling.results, strict=True):
        seat.score, seat.outcome = result
        prepared.update(seat, ("score", "outcome"))
    add_to_history(game)
    referee_of(game).on_finish(game)
    if not game.is_training:
        recount((seat.player_id for seat in game.table), game.kind)
    if record_result := result_recorders.get(game.source):
        record_result(game)
    for callback in finish_callbacks:
        callback(game)
