"""Every move goes through here: lock, check, append, save, then broadcast on commit."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared import prepared
from accounts.shared.refusals import Refusal

from . import clocks, heartbeat, news
from .access import seat_or_refuse
from .arrivals import OutOfOrder
from .events import announce
from .finishing import finish
from .finishing import finish_callbacks as finish_callbacks
from .models import BotLevel, G, Game, Move, Seat, Status
from .referees import NO_SHOW, TIMEOUT, Json, locked, referee_of, reloaded
from .sending import send_task

# If a bot has not moved by then, its task is taken for lost and a sweep sends another.
BOT_LEASE = timedelta(seconds=10)
# In a day-long game, the e-mail for a turn waits this long in case its player is online.
MAIL_DELAY = timedelta(minutes=1)


def submit(
    player: Player, game: Game, *, number: int, command: str, arrived_at: datetime | None = None
) -> Json:
    """Play the command as move `number`, and return the event that announces it.

    It is dated `arrived_at`, which must be that of an `Arrival` still unhandled, or else now.
    """
    with transaction.atomic():
        game = locked(game)
        seat = seat_or_refuse(game, player)
        # After the lock: a round's closing waits for no other move that is dated before it.
        at = now = timezone.now()
        if arrived_at:
            _check_order(game, min(arrived_at, now))
            at = min(now, max(arrived_at, game.acted_at or arrived_at))
        timed_out = _apply_timeout(game, at)
        try:
            command = referee_of(game).read(command)
            _check_number(game, seat, number, command)
            return _append(game, seat, command, at)
        except Refusal as refusal:
            if not timed_out:
                raise
            # Raised outside, or the timeout would be rolled back.
            late = refusal
    raise late


def begin(game: Game, *, to_move: int) -> None:
    """Start a locked or new game whose seats are all taken."""
    game.forget_table()
    game.status = Status.PLAYING
    game.started_at = game.acted_at = timezone.now()
    if game.has_clock_of_minutes and sum(not seat.is_bot for seat in game.table) > 1:
        _set_awaited(game.table, is_awaited=True)
        clocks.start_time_to_open(game)
    _hand_over(game, to_move)
    game.save()
    announce(game)
    news.of_game(game)


def note_opened(game: G, seat: Seat | None) -> G:
    """Note that a seat's player has the game before them, and return it as it then is.

    The clocks start with the last of the players. Unless the seat is awaited, this costs nothing.
    """
    if seat is None or not seat.is_awaited or game.is_over:
        return game
    with transaction.atomic():
        game = locked(game)
        _apply_timeout(game, timezone.now())
        seat = game.table[seat.index]
        if seat.is_awaited and not game.is_over:
            _set_awaited([seat], is_awaited=False)
            _hand_over(game, game.to_move)
            game.save(update_fields=["deadline", "time_allowed"])
            announce(game)
            for player_id in filter(None, (each.player_id for each in game.table)):
                news.tell(player_id)
    return game


@transaction.atomic
def apply_due_timeout(game: Game) -> None:
    game = locked(game)
    if game.deadline and heartbeat.has_handled(game.deadline):
        _apply_timeout(game, timezone.now())


def play_owed_bot_move(game: Game, *, hands_on_slow: bool = False) -> None:
    """Think without the lock, then play unless the game has moved on meanwhile."""
    seen = reloaded(game)
    if seen.bot_due_at is None or seen.to_move is None:
        return
    if hands_on_slow and seen.table[seen.to_move].bot_level == BotLevel.MASTER:
        enqueue("play_slow_bot_turn", game.pk)
        return
    command = referee_of(seen).bot_command(seen)
    with transaction.atomic():
        game = locked(game)
        if game.move_count == seen.move_count:
            _append(game, game.table[seen.to_move], command, timezone.now())


def settle(game: Game) -> None:
    """Apply an overdue timeout and play the bot's move, if either is due."""
    apply_due_timeout(game)
    play_owed_bot_move(game)


def note_end_seen(game: Game, seat_index: int) -> None:
    seats = Seat.objects.filter(game_id=game.pk, index=seat_index, has_seen_the_end=False)
    seats.update(has_seen_the_end=True)


def enqueue(task: str, *args: object) -> None:
    send_task(f"games.tasks.{task}", *args)


def _check_order(game: Game, arrived_at: datetime) -> None:
    """Hold back a late command while another process may have a copy that arrived in time."""
    for limit in (game.deadline, game.sealed_until):
        if limit and limit <= arrived_at and not heartbeat.has_handled(limit):
            raise OutOfOrder


def _check_number(game: Game, seat: Seat, number: int, command: str) -> None:
    if number == game.move_count + 1 and game.status == Status.PLAYING:
        return
    taken = game.moves.filter(number=number, seat=seat.index).first()
    if taken and taken.command == command:
        raise Refusal("repeated", _("Ce coup a déjà été joué."))
    if taken and taken.command == TIMEOUT:
        raise Refusal("too_late", _("Trop tard : votre temps était écoulé."))
    if game.status == Status.WAITING:
        raise Refusal("not_started", _("La partie n’a pas encore commencé."))
    if game.is_over:
        raise Refusal("game_over", _("La partie est terminée."))
    raise Refusal("stale", _("La partie a avancé entre-temps : voici où elle en est."))


def _apply_timeout(game: Game, at: datetime) -> bool:
    deadline = game.deadline
    if deadline is None or game.to_move is None or deadline > at:
        return False
    if deadline > heartbeat.up_until(timezone.now()):
        return False
    if awaited := game.awaited_seats:
        _append(game, awaited[0], NO_SHOW, deadline)
    else:
        _append(game, game.table[game.to_move], TIMEOUT, deadline)
    return True


def _append(game: Game, seat: Seat, command: str, at: datetime) -> Json:
    before = {name: getattr(game, name) for name in _CHANGED_BY_A_MOVE}
    # An outage that the heartbeat has yet to give back must not come off a whole-game clock.
    until = min(at, heartbeat.up_until(timezone.now())) if game.game_clock else at
    time_used = clocks.time_used(game, seat, until)
    game.state = referee_of(game).charge_time(game, time_used)
    ruling = referee_of(game).judge(game, seat, command, at)
    game.move_count += 1
    move = Move(
        game_id=game.pk,
        number=game.move_count,
        seat=seat.index,
        command=command,
        detail=ruling.detail,
        played_at=at,
        time_used=time_used,
    )
    prepared.insert(move)
    game.state, game.status = ruling.state, ruling.status
    if not seat.is_bot:
        game.acted_at = at
    if game.is_over:
        game.ended_at = game.acted_at
    if command != NO_SHOW:
        # Whoever moves has opened the game, and one that a player ends waits for nobody.
        _set_awaited(game.table if game.is_over else [seat], is_awaited=False)
    _hand_over(game, ruling.to_move)
    # SQLite rewrites the indexes of every column that is set, even to the value that it had.
    prepared.update(game, tuple(name for name, old in before.items() if getattr(game, name) != old))
    if game.status == Status.FINISHED:
        finish(game, ruling)
    event = announce(game, move)
    if game.is_over:
        if command not in (TIMEOUT, NO_SHOW):
            seat.has_seen_the_end = True
            prepared.update(seat, ("has_seen_the_end",))
        news.of_game(game)
    return event


_CHANGED_BY_A_MOVE = (
    *("move_count", "state", "status", "to_move"),
    *("deadline", "time_allowed", "bot_due_at", "mail_due_at", "acted_at", "ended_at"),
)


def _hand_over(game: Game, to_move: int | None) -> None:
    game.to_move = to_move
    if to_move is not None and game.awaited_seats:
        # No clock runs yet, and the time to open the game goes on.
        return
    game.deadline = game.bot_due_at = game.mail_due_at = None
    if to_move is None:
        return
    if game.table[to_move].is_bot:
        game.bot_due_at = timezone.now() + BOT_LEASE
        enqueue("play_bot_turn", game.pk)
    else:
        clocks.start_turn(game, game.table[to_move])
        if game.is_day_long:
            game.mail_due_at = timezone.now() + MAIL_DELAY


def _set_awaited(seats: list[Seat], *, is_awaited: bool) -> None:
    for seat in seats:
        if seat.is_awaited != is_awaited:
            seat.is_awaited = is_awaited
            prepared.update(seat, ("is_awaited",))
