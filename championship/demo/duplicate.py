"""An afternoon of duplicate, and a few games of the day."""

from datetime import timedelta
from functools import lru_cache

from django.db import transaction
from django.utils import timezone

from games.chevalet.duplicate import days, moves, paper, rooms, turns
from games.chevalet.duplicate.access import room_with
from games.chevalet.duplicate.draws import make_draw
from games.chevalet.duplicate.models import Room
from games.chevalet.engine import Lexicon, Play, best_plays
from games.chevalet.engine.commands import Lay
from games.chevalet.engine.duplicate import Turn
from games.chevalet.engine.manners import polite_part

from .players import Performer

ON_PAPER = ("Odette", "Firmin")
PLAYS_CONSIDERED = 12


def play_room(performers: list[Performer]) -> Room:
    host, chance = performers[0].player, performers[0].chance
    room = _drawn(rooms.open_room(host, turn_time=timedelta(minutes=2), is_private=False))
    for performer in performers:
        rooms.join(performer.player, room)
    guests = [paper.add_paper_player(host, room, name) for name in ON_PAPER]
    for number in range(1, len(room.draw.game.turns) + 1):
        plays = _play_turn(room, number, performers)
        room = room_with(room.code)
        for guest in guests:
            paper.enter_slip(host, room, guest.pk, number=number, text=str(chance.choice(plays)))
    return room


def play_day(performers: list[Performer]) -> None:
    for performer in performers:
        room = _drawn(days.play_today(performer.player))
        for number in range(1, len(room.draw.game.turns) + 1):
            _play_turn(room, number, [performer])


def _drawn(room: Room) -> Room:
    make_draw(room.draw_id)
    return room_with(room.code)


def _play_turn(room: Room, number: int, performers: list[Performer]) -> list[Play]:
    turn = room.draw.game.turns[number - 1]
    plays = _good_plays(turn, room.draw.word_list.lexicon)
    moves.submit(room.host, room, number=number, command="start")
    for performer in performers:
        play = performer.chance.choice(plays[: 4 if performer.level > 2 else None])
        command = str(Lay.of(turn.board.new_tiles(play)))
        moves.submit(performer.player, room, number=number, command=command)
    performers[0].wait(30)
    with transaction.atomic():
        turns.end_turn(room.locked(), timezone.now())
    return plays


@lru_cache(maxsize=32)
def _good_plays(turn: Turn, lexicon: Lexicon) -> list[Play]:
    return best_plays(turn.board, turn.tiles, polite_part(lexicon), PLAYS_CONSIDERED)
