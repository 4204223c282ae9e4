"""Shortcuts for playing duplicate through the real actions."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.chevalet.duplicate import days, moves, rooms, turns
from games.chevalet.duplicate.access import room_with
from games.chevalet.duplicate.models import Draw
from games.chevalet.duplicate.sight import view_of
from games.chevalet.engine.duplicate import lay_sheet
from games.chevalet.lexicons.models import WordList

SHEET = """\
 1  SIENCRL   ECRINS           H3    22
 2  -USSRAEP  PARUSSES         8A    83
 3  IMERBEN   REMBINEE         3G    78
"""
GAME = lay_sheet(SHEET, "normal")
# On the first turn.
ECRINS = "lay H3=E H4=C H5=R H6=I H7=N H8=S"
CIEL = "lay H8=C H9=I H10=E H11=L"
LIN = "lay H8=L H9=I H10=N"
CN = "lay H8=C H9=N"
# On the second.
PARUSSES = "lay A8=P B8=A C8=R D8=U E8=S F8=S G8=E"
MINUTE = timedelta(minutes=1)


def fresh(room):
    return room_with(room.code)


def new_room(host, *players, game=GAME, turn_time=MINUTE, **terms):
    room = rooms.open_room(host, game=game, turn_time=turn_time, **terms)
    for player in players:
        rooms.join(player, room)
    return fresh(room)


def tell(player, room, *commands):
    for command in commands:
        number = max(1, fresh(room).number + (command == "start"))
        moves.submit(player, room, number=number, command=command)
    return fresh(room)


def started(host, *players, **terms):
    return tell(host, new_room(host, *players, **terms), "start")


def alone(player, **terms):
    return tell(player, rooms.play_alone(player, game=GAME, **terms), "start")


def end_turn(room):
    with transaction.atomic():
        turns.end_turn(room.locked(), timezone.now())
    return fresh(room)


def seen_by(player, room):
    return view_of(room, player.pk)


def totals(room):
    return {str(it): it.total for it in room.participants.order_by("pk")}


def short_day(sheet=SHEET):
    """Make today's game three turns long. With no seed, `audit` takes it for a sheet."""
    fields = {"sheet": sheet, "seed": "", "due_at": None, "word_list": WordList.objects.default()}
    return Draw.objects.update_or_create(evening=days.today(), defaults=fields)[0]


def finished_day(player, *first_turn):
    room = tell(player, days.play_today(player), "start", *first_turn, "done")
    return tell(player, room, "start", "done", "start", "done")
