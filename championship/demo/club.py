"""A club with a few afternoons behind it, and one to come."""

from datetime import datetime, time, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from championship.club import meetings, rounds, tables
from championship.club.models import Club, Meeting, MeetingGame
from games.chevalet.duplicate.models import Mode, Room
from games.models import Source

NAME = "Club des Tilleuls (démo)"
PLACE = "Salle des fêtes"
WEEKS, ROUNDS = 3, 3


@transaction.atomic
def add_club(players: list[Player]) -> None:
    """The room of duplicate that has just been played becomes the last meeting's game."""
    club, host, chance = Club.get_solo(), players[0], Random()  # noqa: S311
    club.name = club.name or NAME
    club.save()
    club.members.add(*players)
    for weeks in range(WEEKS, 0, -1):
        meeting = _meeting(players, Meeting.Kind.ROUNDS, _afternoon(-7 * weeks))
        for _ in range(ROUNDS):
            rounds.start_round(meeting, (round_ := rounds.propose_round(meeting)).pk)
            for table in round_.tables.exclude(second=None):
                tables.enter_result(table, host, chance.randint(280, 460), chance.randint(280, 460))
        meetings.close(meeting, host)
    for room in Room.objects.filter(host=host, mode=Mode.ROOM):
        meeting = _meeting(players, Meeting.Kind.DUPLICATE, room.created_at)
        Room.objects.filter(pk=room.pk).update(source=Source.MEETING)
        MeetingGame.objects.create(meeting=meeting, room=room)
        meetings.close(meeting, host)
    meetings.open_meeting(host, kind=Meeting.Kind.DUPLICATE, starts_at=_afternoon(6), place=PLACE)


def _meeting(players: list[Player], kind: str, starts_at: datetime) -> Meeting:
    meeting = meetings.open_meeting(players[0], kind=kind, starts_at=starts_at, place=PLACE)
    for player in players:
        meetings.set_presence(meeting, player, is_here=True, is_on_paper=True)
    return meeting


def _afternoon(days: int) -> datetime:
    return timezone.make_aware(datetime.combine(timezone.localdate() + timedelta(days), time(14)))
