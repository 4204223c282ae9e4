from collections.abc import Iterator
from datetime import timedelta

from games.chevalet.engine import IllegalPlay
from games.chevalet.engine.commands import Lay, parse_command
from games.chevalet.engine.duplicate import draw_game, write_sheet

from .models import Answer, Draw, Participant, Room
from .scoring import FEWEST_FOR_A_SOLO, SOLO_BONUS


def audit_duplicate() -> Iterator[str]:
    """Draw every game again, score every answer again, and yield what differs."""
    for draw in Draw.objects.filter(due_at=None).order_by("pk").iterator():
        if difference := _draw_difference(draw):
            yield f"Duplicate draw {draw.pk}: {difference}"
            continue
        for room in draw.rooms.order_by("pk").prefetch_related("participants__answers"):
            yield from (f"Duplicate {room.code}: {it}" for it in _differences(room))


def _draw_difference(draw: Draw) -> str | None:
    try:
        game = draw.game
    except ValueError:
        return "its sheet cannot be laid"
    if any(turn.board.score(turn.top) != turn.top.score for turn in game.turns):
        return "a top does not score what its sheet says"
    if draw.seed and draw.sheet:
        drawn = draw_game(draw.seed, draw.word_list.lexicon, draw.variant)
        if write_sheet(drawn) != draw.sheet:
            return "its sheet is not the one that its seed gives"
    return None


def _differences(room: Room) -> Iterator[str]:
    ended, participants = room.draw.game.turns[: room.turns_ended], list(room.participants.all())
    if room.tops_total != sum(turn.top.score for turn in ended):
        yield "its sum of tops is not that of its turns"
    is_in_time = bool(room.evening and room.ended_at and room.ended_at < room.draw.closes_at)
    if room.is_ranked != is_in_time:
        yield "it is ranked though late, or unranked though in time"
    solos = {_solo(room, participants, number) for number in range(1, len(ended) + 1)}
    for participant in participants:
        for answer in participant.answers.all():
            if not _is_right(room, answer) or answer.is_solo != (answer in solos):
                yield f"turn {answer.number} of {participant} is not scored as it replays"
        if _sums(room, participant) != _stored_sums(participant):
            yield f"the result of {participant} is not the sum of their turns"


def _is_right(room: Room, answer: Answer) -> bool:
    if not 1 <= answer.number <= room.number:
        return False
    turn, again = room.turn(answer.number), Answer()
    if answer.command:
        try:
            lay = parse_command(answer.command)
            play = turn.play(dict(lay.tiles) if isinstance(lay, Lay) else {})
        except IllegalPlay:
            return False
        unknown = room.draw.game.unknown_words(answer.number, play, room.draw.word_list.lexicon)
        again.fill(turn, play, points=0 if unknown else play.score)
    else:
        again.fill(turn, None, points=min(answer.points, turn.top.score) * answer.is_slip)
    fields = ("word", "coordinates", "score", "points", "is_top")
    return all(getattr(answer, name) == getattr(again, name) for name in fields)


def _solo(room: Room, participants: list[Participant], number: int) -> Answer | None:
    if sum(it.first_turn <= number for it in participants) < FEWEST_FOR_A_SOLO:
        return None
    answers = [it for each in participants for it in each.answers.all() if it.number == number]
    best = max((answer.points for answer in answers), default=0)
    leaders = [answer for answer in answers if answer.points == best]
    return leaders[0] if best and len(leaders) == 1 else None


def _sums(room: Room, participant: Participant) -> tuple[int, int, int, timedelta]:
    answers = [it for it in participant.answers.all() if it.number <= room.turns_ended]
    solos = sum(answer.is_solo for answer in answers)
    return (
        sum(answer.points for answer in answers) + SOLO_BONUS * solos,
        sum(answer.is_top for answer in answers),
        solos,
        sum((answer.time_used or timedelta() for answer in answers), timedelta()),
    )


def _stored_sums(participant: Participant) -> tuple[int, int, int, timedelta]:
    return participant.total, participant.tops_found, participant.solos, participant.time_used
