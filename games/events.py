"""What each seat sees of a game, and how a change reaches its sockets."""

from datetime import datetime

from django.utils import timezone

from accounts.names import DELETED_NAME
from accounts.shared.broadcast import broadcast

from .models import BotLevel, Game, Move, Seat
from .referees import Json, referee_of


def group_of(game_id: int) -> str:
    return f"game.{game_id}"


def summary_of(game: Game, seat: Seat | None) -> Json:
    """Return who plays and on what terms, with nothing of the position."""
    return {
        "code": game.code,
        "kind": game.kind,
        "number": game.move_count,
        "status": game.status,
        "is_over": game.is_over,
        "seat": seat and seat.index,
        "to_move": game.to_move,
        "seats": [_occupant(game, each) for each in game.table],
        "invitee": str(game.invitee) if game.invitee_id and not game.started_at else None,
        "turn_ms": game.turn_time and round(game.turn_time.total_seconds() * 1000),
        "game_clock": game.game_clock,
        "deadline": _written(game.deadline),
        "remaining_ms": milliseconds_until(game.deadline),
        "has_started": game.started_at is not None,
        "started_at": _written(game.started_at),
        "ended_at": _written(game.ended_at),
        "is_private": game.is_private,
        "is_training": game.is_training,
        "is_rated": game.is_rated,
        "is_strict": game.is_strict,
        "source": game.source,
        "is_attempt": game.is_attempt,
        # The released name of `is_attempt`, which clients of the socket may read.
        "is_sealed": game.is_attempt,
    }


def view_of(game: Game, seat: Seat | None, moves: list[Move]) -> Json:
    """Return the game as a seat or a spectator sees it, in no language: it may be broadcast."""
    closing, ended_at = game.sealed_until if game.is_attempt else None, game.ended_at
    return {
        **summary_of(game, seat),
        "may_replay": game.is_over and not game.is_sealed,
        "is_struck_off": game.is_struck_off,
        "ended_late": bool(closing and ended_at and ended_at >= closing),
        "moves": [_move(game, seat, move) for move in moves],
        **referee_of(game).sight(game, seat),
    }


def with_names(view: Json) -> Json:
    """Give each seat a `name` in the active language, which must be the reader's."""
    return {**view, "seats": [{**seat, "name": _name_of(seat)} for seat in view["seats"]]}


def whole_view_of(game: Game, seat: Seat | None) -> Json:
    # A move may land between the two reads.
    return with_names(view_of(game, seat, list(game.moves.filter(number__lte=game.move_count))))


def is_awaiting(view: Json) -> bool:
    """Say whether the view's deadline is the one for opening the game, and no turn's."""
    return not view["is_over"] and any(seat["is_awaited"] for seat in view["seats"])


def milliseconds_until(deadline: datetime | None) -> int | None:
    return None if deadline is None else round((deadline - timezone.now()).total_seconds() * 1000)


def announce(game: Game, move: Move | None = None) -> Json:
    """Tell the game's sockets of a move, or to read everything again."""
    event: Json = {"type": "game.changed"}
    if move is not None:
        viewpoints = [seat for seat in game.table if not seat.is_bot]
        views = [view_of(game, seat, [move]) for seat in viewpoints]
        if not game.is_private:
            views.append(view_of(game, None, [move]))
        views = list(map(referee_of(game).abridged, views))
        event = {"type": "game.moved", "game": game.pk, "views": views}
    broadcast(group_of(game.pk), event)
    return event


def _move(game: Game, seat: Seat | None, move: Move) -> Json:
    own = referee_of(game).own_detail(move) if seat and seat.index == move.seat else {}
    return {"number": move.number, "seat": move.seat, **move.detail, **own}


def _occupant(game: Game, seat: Seat) -> Json:
    # A phrase shows until each seat has moved once, so that someone who was away still reads it.
    is_recent = game.move_count - seat.phrase_after < len(game.table)
    return {
        "player": seat.player.username if seat.player and not seat.player.deleted_at else None,
        "bot_level": seat.bot_level,
        "is_bot": seat.is_bot,
        "is_awaited": seat.is_awaited,
        "score": seat.score,
        "outcome": seat.outcome,
        "phrase": seat.phrase if is_recent else "",
    }


def _name_of(occupant: Json) -> str:
    if occupant["is_bot"]:
        return str(BotLevel(occupant["bot_level"]).label)
    return str(occupant["player"] or DELETED_NAME)


def _written(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None
