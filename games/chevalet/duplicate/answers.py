"""What a player does during a turn of a locked room."""

from datetime import datetime

from django.db.models import BigIntegerField, IntegerField, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared import prepared
from accounts.shared.prepared import Blank, Select
from accounts.shared.refusals import Refusal
from games.chevalet.engine import IllegalPlay, Play
from games.chevalet.engine.commands import Lay, parse_command
from games.chevalet.wording import refusal_for, unknown_words
from games.protocol import unreadable

from . import clocks, topping, turns
from .models import Answer, Mode, Participant, Phase, Room

_CHANGED = ("command", "word", "coordinates", "score", "points", "is_top", "given_at")


def obey(player: Player, room: Room, number: int, command: str, at: datetime) -> None:
    participant = next(iter(_participants(room=room.pk, player=player.pk)), None)
    if participant is None:
        raise Refusal("not_your_game", _("Rejoignez d’abord cette partie."))
    _check_moment(room, number, at)
    is_topping = room.mode == Mode.TOPPING
    if command in ("done", "not-done") and not is_topping:
        participant.done_turn, participant.has_left = number if command == "done" else 0, False
        prepared.update(participant, ("done_turn", "has_left"))
        turns.end_if_all_are_done(room, at)
    elif command in topping.CLUE_COMMANDS and is_topping:
        topping.take_clue(participant, command)
    elif _hold(room, participant, _read(room, command), at).is_top and is_topping:
        topping.note_found(room, participant, at)
        turns.end_turn(room, at)
    if participant.has_left:
        participant.has_left = False
        prepared.update(participant, ("has_left",))


def _check_moment(room: Room, number: int, at: datetime) -> None:
    if room.is_over:
        raise Refusal("game_over", _("La partie est terminée."))
    if number > room.number:
        raise Refusal("not_started", _("Ce tour n’a pas encore commencé."))
    if room.is_solo and room.is_paused:
        raise Refusal("paused", _("La partie est en pause."))
    has_run_out = room.mode != Mode.TOPPING and clocks.has_run_out(room, at)
    if number < room.number or room.phase != Phase.PLAYING or has_run_out:
        raise Refusal("too_late", _("Trop tard : ce tour est terminé."))


def _read(room: Room, command: str) -> Play:
    try:
        if isinstance(lay := parse_command(command), Lay):
            return room.turn(room.number).play(dict(lay.tiles))
    except IllegalPlay as error:
        raise refusal_for(error) from None
    raise unreadable()


def _hold(room: Room, participant: Participant, play: Play, at: datetime) -> Answer:
    word_list = room.draw.word_list
    unknown = room.draw.game.unknown_words(room.number, play, word_list.lexicon)
    if unknown and not room.is_strict:
        raise unknown_words(unknown, word_list)
    held = next(iter(_answers(participant=participant.pk, number=room.number)), None)
    # A slow process may handle an answer after the one that replaced it.
    if held and at < held.given_at <= timezone.now():
        return held
    answer = held or Answer(participant=participant, number=room.number)
    answer.fill(room.turn(room.number), play, points=0 if unknown else play.score)
    answer.given_at = at
    if held:
        prepared.update(answer, _CHANGED)
    else:
        prepared.insert(answer)
    return answer


@Select
def _participants() -> QuerySet[Participant]:
    room, player = Blank("room", BigIntegerField()), Blank("player", BigIntegerField())
    return Participant.objects.filter(room=room, player=player)


@Select
def _answers() -> QuerySet[Answer]:
    participant, number = Blank("participant", BigIntegerField()), Blank("number", IntegerField())
    return Answer.objects.filter(participant=participant, number=number)
