"""Opening and closing a meeting, who is there, and its games of duplicate."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.collection.badges import COMPANY, recount
from accounts.models import Player
from accounts.shared.refusals import Refusal
from accounts.shared.staff_log import log
from games.chevalet.duplicate import paper, rooms
from games.chevalet.duplicate.events import save_and_announce, tell_lobbies
from games.chevalet.duplicate.models import Room
from games.models import Source

from . import news
from .models import Attendee, Club, Meeting, Season

MOST_ATTENDEES = 500
ROOM_TERMS = ("turn_time", "variant", "is_strict", "runs_by_itself")


@transaction.atomic
def open_meeting(
    by: Player, *, kind: str, starts_at: datetime | None = None, place: str = ""
) -> Meeting:
    """Announce a meeting, or open one now. The day's second begins with those at its first."""
    Club.objects.select_for_update().get_or_create(pk=Club.singleton_instance_id)
    meeting = Meeting(host=by, kind=kind, starts_at=starts_at or timezone.now(), place=place)
    earlier = Meeting.objects.filter(starts_at__date=meeting.day).order_by("starts_at").last()
    meeting.save()
    Season.objects.make_for(meeting.day)
    for attendee in earlier.attendees.filter(is_here=True) if earlier else ():
        meeting.attendees.create(player_id=attendee.player_id, is_on_paper=attendee.is_on_paper)
    log(by, meeting, _("Séance créée"))
    news.of_calendar(meeting)
    return meeting


def locked_open(meeting: Meeting) -> Meeting:
    if (meeting := meeting.locked()).closed_at:
        raise Refusal("meeting_closed", _("Cette séance est close."))
    return meeting


@transaction.atomic
def set_presence(
    meeting: Meeting, player: Player, *, is_here: bool, is_on_paper: bool = False
) -> None:
    """Someone who has left is not paired again. A proposed round that they upset is dropped."""
    meeting = locked_open(meeting)
    attendee = meeting.attendees.filter(player=player).first()
    was_here = attendee is not None and attendee.is_here
    if is_here and not was_here:
        if not player.is_active:
            raise Refusal("unavailable", _("%s n’est pas disponible.") % player)
        if meeting.attendees.filter(is_here=True).count() >= MOST_ATTENDEES:
            raise Refusal("table_full", _("Cette salle est complète."))
    if attendee or is_here:
        values = {"is_here": is_here, "is_on_paper": is_on_paper}
        attendee, _is_new = meeting.attendees.update_or_create(player=player, defaults=values)
        for room in running_rooms(meeting):
            _seat(room, attendee)
    if is_here != was_here:
        meeting.rounds.filter(started_at=None).delete()
    news.of_meeting(meeting.pk)


def join(player: Player, meeting: Meeting, code: str) -> None:
    """Arrive by the hall's QR code. Someone who has been there needs none to come back."""
    if not (has_code(meeting, code) or meeting.attendees.filter(player=player).exists()):
        message = _("Pour rejoindre la séance, visez son code QR, ou voyez qui l’anime.")
        raise Refusal("not_invited", message)
    set_presence(meeting, player, is_here=True)


def record_arrival(player: Player, room: Room) -> None:
    """Whoever joins a meeting's game, as by the code on its screen, is at the meeting."""
    meeting = Meeting.objects.get(games__room=room)
    if not room.is_over and not meeting.attendees.filter(player=player, is_here=True).exists():
        set_presence(meeting, player, is_here=True)


def has_code(meeting: Meeting, code: str) -> bool:
    return constant_time_compare(code, meeting.code)


def present(meeting: Meeting) -> list[Attendee]:
    attendees = meeting.attendees.filter(is_here=True, player__is_active=True)
    return list(attendees.select_related("player").order_by("player__name_key"))


def running_rooms(meeting: Meeting) -> list[Room]:
    return list(Room.objects.filter(meeting_game__meeting=meeting, ended_at=None))


@transaction.atomic
def start_duplicate(meeting: Meeting, by: Player, **terms: Any) -> Room:
    """Open a room with everyone who is there in it, unless one is running already."""
    meeting = locked_open(meeting)
    if not meeting.is_duplicate:
        raise Refusal("wrong_kind", _("Cette séance se joue en parties à deux."))
    for room in running_rooms(meeting):
        return room
    chosen = {name: getattr(meeting, name) for name in ROOM_TERMS}
    room = rooms.open_room(by, host_plays=False, source=Source.MEETING, **chosen | terms)
    meeting.games.create(room=room)
    for attendee in present(meeting):
        _seat(room, attendee)
    news.of_meeting(meeting.pk)
    return room


def rooms_of_others(meeting: Meeting, organiser: Player) -> QuerySet[Room]:
    return Room.objects.filter(meeting_game__meeting=meeting).exclude(host=organiser)


@transaction.atomic
def take_over(meeting: Meeting, by: Player) -> None:
    """Host the meeting's games of duplicate in another volunteer's place, finished ones too."""
    theirs = list(rooms_of_others(meeting.locked(), by).order_by("pk"))
    for room in map(Room.locked, theirs):
        room.host = by
        save_and_announce(room)
        tell_lobbies(room)
    if theirs:
        log(by, meeting, _("Animation reprise"))


def _seat(room: Room, attendee: Attendee) -> None:
    paper.set_place(
        room, attendee.player, is_here=attendee.is_here, is_on_paper=attendee.is_on_paper
    )


@transaction.atomic
def close(meeting: Meeting, by: Player) -> None:
    """Give the season its marks. A table with no result counts for nobody until it has one."""
    if (meeting := meeting.locked()).closed_at:
        return
    if running_rooms(meeting):
        message = _("Une partie de duplicate est en cours : finissez-la, ou arrêtez-la, d’abord.")
        raise Refusal("not_finished", message)
    meeting.rounds.filter(started_at=None).delete()
    Season.objects.make_for(meeting.day)
    _set_closed(meeting, timezone.now())
    log(by, meeting, _("Séance close"))


@transaction.atomic
def reopen(meeting: Meeting, by: Player) -> None:
    if (meeting := meeting.locked()).closed_at:
        _set_closed(meeting, None)
        log(by, meeting, _("Séance rouverte"))


def _set_closed(meeting: Meeting, moment: datetime | None) -> None:
    meeting.closed_at = moment
    meeting.save(update_fields=["closed_at"])
    recount(meeting.attendees.values_list("player", flat=True), COMPANY)
    news.of_calendar(meeting)


def has_begun(meeting: Meeting) -> bool:
    played = meeting.games.exclude(room__number=0, room__ended_at__isnull=False)
    return played.exists() or meeting.rounds.exclude(started_at=None).exists()


@transaction.atomic
def call_off(meeting: Meeting, by: Player) -> None:
    if has_begun(meeting := meeting.locked()):
        raise Refusal("already_started", _("On a joué à cette séance : elle ne s’annule plus."))
    log(by, meeting, _("Séance annulée"))
    news.of_calendar(meeting)
    meeting.delete()
