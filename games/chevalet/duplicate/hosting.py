"""What a host asks of a locked room. A command that is already fulfilled changes nothing."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.refusals import Refusal
from games import heartbeat

from . import clocks, turns
from .access import check_is_host
from .events import save_and_announce
from .models import Phase, Room

FOR_ANY_GAME = ("start", "pause", "resume", "finish")
COMMANDS = (*FOR_ANY_GAME, "end-turn", "add-time", "let-run", "by-hand")


def obey(player: Player, room: Room, number: int, command: str, at: datetime) -> None:
    if command == "let-run" and _may_take_over(player, room):
        run_without_host(room)
        return
    check_is_host(player, room)
    if room.is_solo and command not in FOR_ANY_GAME:
        raise Refusal("rooms_only", _("Cette commande ne sert qu’en salle."))
    if room.is_over:
        if command == "finish":
            return
        raise Refusal("game_over", _("La partie est terminée."))
    is_under_way = room.phase == Phase.PLAYING and not clocks.has_run_out(room, at)
    match command:
        case "start":
            _start(room, number)
        case "finish":
            _finish(room, at)
        case "end-turn":
            if is_under_way and number == room.number:
                turns.end_soon(room, at)
        case "add-time":
            if not is_under_way or number != room.number:
                raise Refusal("too_late", _("Trop tard : ce tour est terminé."))
            clocks.add_time(room, clocks.ADDED_TIME)
            save_and_announce(room)
        case "pause":
            if room.evening:
                message = _("La partie du jour ne s’interrompt qu’entre deux tours.")
                raise Refusal("no_pause", message)
            if is_under_way or room.phase == Phase.SHOWING:
                clocks.pause(room, at)
                save_and_announce(room)
        case "resume":
            clocks.resume(room)
            save_and_announce(room)
            turns.end_if_all_are_done(room, timezone.now())
        case _:
            _set_running(room, by_itself=command == "let-run")


def run_without_host(room: Room) -> None:
    clocks.resume(room)
    _set_running(room, by_itself=True)


def _set_running(room: Room, *, by_itself: bool) -> None:
    if room.phase == Phase.SHOWING and by_itself != room.runs_by_itself:
        clocks.start(room, clocks.BETWEEN_TURNS if by_itself else None)
    room.runs_by_itself = by_itself
    save_and_announce(room)


def _start(room: Room, number: int) -> None:
    if number == room.number + 1 and room.phase != Phase.PLAYING:
        turns.begin_turn(room)
    elif number > room.number:
        raise Refusal("stale", _("La partie a avancé entre-temps : voici où elle en est."))


def _finish(room: Room, at: datetime) -> None:
    if room.evening and not room.draw.is_ready:
        raise Refusal("not_drawn", _("Le tirage se prépare : encore un instant."))
    if room.phase == Phase.PLAYING and room.turn_time and clocks.has_run_out(room, at):
        # Everyone has had their time, so this turn counts, with the answers still in a queue.
        if not (room.is_solo or heartbeat.has_handled(room.deadline or at)):
            raise Refusal("stale", _("Le tour se termine : réessayez dans un instant."))
        turns.end_turn(room, at)
    if not room.is_over:
        turns.finish(room, at)


def _may_take_over(player: Player, room: Room) -> bool:
    """So that a host who has gone does not leave everyone waiting."""
    if room.phase in (Phase.WAITING, Phase.FINISHED) or room.host_id == player.pk:
        return False
    return not room.host.is_here and room.participants.filter(player=player).exists()
