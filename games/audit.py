from collections.abc import Iterator

from django.db.models import Prefetch

from accounts.shared.refusals import Refusal

from .models import Game, Seat, Status
from .referees import NO_SHOW, TIMEOUT, referee_of, registered_kinds


def audit_games() -> Iterator[str]:
    """Play every game again from its seed, and yield each that does not end as it is stored."""
    for kind in registered_kinds():
        games = referee_of(Game(kind=kind)).model.objects.filter(kind=kind).order_by("pk")
        seats = Prefetch("seats", Seat.objects.select_related("player"))
        for game in games.prefetch_related("moves", seats).iterator(chunk_size=200):
            game.table = list(game.seats.all())
            if difference := _difference(game):
                yield f"Game {game.code}: {difference}"


def _difference(game: Game) -> str | None:
    referee, stored_state = referee_of(game), game.state
    moves, ruling, acted_at = list(game.moves.all()), None, game.started_at
    if [move.number for move in moves] != list(range(1, game.move_count + 1)):
        return f"its moves are not numbered 1 to {game.move_count}"
    game.state = referee.first_state(game)
    for move in moves:
        seat = game.table[move.seat]
        if seat.is_awaited != (move.command == NO_SHOW):
            return f"move {move} disagrees with whether its player had opened the game"
        if move.command == TIMEOUT and game.awaited_seats:
            return f"move {move} was played before the clocks had started"
        try:
            game.state = referee.charge_time(game, move.time_used)
            ruling = referee.judge(game, seat, move.command, move.played_at)
        except Refusal as refusal:
            return f"move {move} is refused ({refusal.code})"
        except ValueError:
            return f"move {move} is unreadable"
        if any(move.detail.get(name, value) != value for name, value in ruling.detail.items()):
            return f"move {move} is stored as {move.detail}, but replays as {ruling.detail}"
        game.state = ruling.state
        acted_at = acted_at if seat.is_bot else move.played_at

    results = [(seat.score, seat.outcome) for seat in game.table if seat.score is not None]
    replayed = list(ruling.results) if ruling else []
    if results != replayed:
        return f"it is scored {[r[0] for r in results]}, but replays to {[r[0] for r in replayed]}"
    if game.state != stored_state or (ruling and ruling.status != game.status):
        return "its stored position is not the one that its moves lead to"
    if game.status == Status.FINISHED and game.ended_at != acted_at:
        return "it did not end at its last player's action"
    return None
