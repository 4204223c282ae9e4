"""From one turn to the next. All but `apply_deadline` take a room that is locked."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.collection.badges import recount
from accounts.shared.refusals import Refusal
from games import heartbeat

from . import clocks
from .badges import DUPLICATE
from .events import save_and_announce, tell_lobbies
from .models import Answer, Mode, Phase, Room
from .scoring import rescore


def begin_turn(room: Room) -> None:
    if not room.draw.is_ready:
        raise Refusal("not_drawn", _("Le tirage se prépare : encore un instant."))
    if not room.draw.sheet:
        raise Refusal("not_drawn", _("Ce lexique ne permet de tirer aucune partie."))
    room.phase, room.number = Phase.PLAYING, room.number + 1
    clocks.start(room, clocks.TOPPING_STRETCH if room.mode == Mode.TOPPING else room.turn_time)
    save_and_announce(room)
    if room.number == 1:
        tell_lobbies(room)


def end_turn(room: Room, at: datetime) -> None:
    """Lay the top, and score the answers."""
    room.phase = Phase.SHOWING
    room.tops_total += room.turn(room.number).top.score
    rescore(room, [room.number])
    if room.number == len(room.draw.game.turns):
        finish(room, at)
    else:
        clocks.start(room, clocks.BETWEEN_TURNS if room.runs_by_itself else None)
        save_and_announce(room)


def end_soon(room: Room, at: datetime) -> None:
    if room.is_solo:
        end_turn(room, at)
    else:
        clocks.cut_short(room, at)
        save_and_announce(room)


def end_if_all_are_done(room: Room, at: datetime) -> None:
    """A player on paper is never done, so their room's turns last their full time."""
    if room.phase != Phase.PLAYING or room.is_paused:
        return
    present = room.participants.filter(has_left=False)
    awaited = present.filter(Q(done_turn__lt=room.number) | Q(is_on_paper=True))
    if not awaited.exists() and present.exists():
        end_soon(room, at)


def finish(room: Room, at: datetime) -> None:
    """End the game. A turn that is under way counts for nobody."""
    if room.phase == Phase.PLAYING:
        Answer.objects.filter(participant__room=room, number=room.number).delete()
        room.number -= 1
    if room.evening:
        # Everyone is measured against the whole game, and has then seen it.
        game = room.draw.game
        room.number, room.tops_total = len(game.turns), game.total
        room.is_ranked = at < room.draw.closes_at
    room.phase, room.ended_at = Phase.FINISHED, at
    recount(room.participants.values_list("player", flat=True), DUPLICATE)
    clocks.start(room, None)
    save_and_announce(room)
    tell_lobbies(room)


@transaction.atomic
def apply_deadline(room: Room) -> bool:
    """Do what the clock asks. Return False while answers that came in time may still wait."""
    room = room.locked()
    if not (deadline := room.deadline) or deadline > timezone.now():
        return True
    # Up to the last heartbeat only: the site may have gone down just after it.
    if deadline > heartbeat.last_heartbeat() or not heartbeat.has_handled(deadline):
        return False
    if room.phase == Phase.SHOWING:
        begin_turn(room)
    elif room.mode == Mode.TOPPING:
        clocks.pause(room, deadline)
        save_and_announce(room)
    else:
        end_turn(room, deadline)
    return True
