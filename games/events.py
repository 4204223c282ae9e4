"""What each seat sees of a game, and how the news of a change reaches its sockets."""

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.utils import timezone

from .models import Game, Move, Seat
from .referees import Json, referee_of


def group_of(game: Game) -> str:
    return f"game.{game.pk}"


def view_of(game: Game, seat: Seat, moves: list[Move]) -> Json:
    now = timezone.now()
    sealed_until, ended_at = game.sealed_until, game.ended_at
    return {
        "kind": game.kind,
        "number": game.move_count,
        "status": game.status,
        "is_over": game.is_over,
        "seat": seat.index,
        "to_move": game.to_move,
        "seats": [
            {"name": str(each), "is_bot": each.is_bot, "outcome": each.outcome}
            for each in game.table
        ],
        "turn_ms": game.turn_time and round(game.turn_time.total_seconds() * 1000),
        "remaining_ms": game.deadline and round((game.deadline - now).total_seconds() * 1000),
        "is_sealed": sealed_until is not None,
        "ended_late": bool(sealed_until and ended_at and ended_at >= sealed_until),
        "moves": [{"number": move.number, "seat": move.seat, **move.detail} for move in moves],
        **referee_of(game).sight(game, seat),
    }


def whole_view_of(game: Game, seat: Seat) -> Json:
    # A move may land between the two reads.
    return view_of(game, seat, list(game.moves.filter(number__lte=game.move_count)))


def announce(game: Game, move: Move | None = None) -> Json:
    """Tell the game's sockets of a move, or to read everything again, once it is committed."""
    event: Json = {"type": "game.changed"}
    if move is not None:
        views = [None if seat.is_bot else view_of(game, seat, [move]) for seat in game.table]
        event = {"type": "game.moved", "views": views}
    transaction.on_commit(lambda: _send(group_of(game), event), robust=True)
    return event


def _send(group: str, event: Json) -> None:
    layer = get_channel_layer()
    assert layer is not None
    async_to_sync(layer.group_send)(group, event)
