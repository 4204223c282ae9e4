"""What each person sees of a room. Nothing else reaches a page or a program while it runs.

A view is in no language, and its size does not depend on that of the room.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery

from accounts.models import here_since
from accounts.names import DELETED_MARK
from games.chevalet.engine.squares import square_name
from games.events import milliseconds_until
from games.referees import Json

from . import topping
from .models import Answer, Mode, Participant, Phase, Room
from .scoring import rank_of

# Lines of the standings. The host's screen may be the hall's.
SHOWN_TO_PLAYERS, SHOWN_TO_THE_HOST = 10, 40


def views_of(room_id: int, player_ids: Collection[int]) -> tuple[int, dict[int, Json]]:
    """Return the room's version and these players' views, in as many queries for any number."""
    room = with_attendance(Room.objects.select_related("draw", "host")).get(pk=room_id)
    totals = sorted(room.participants.values_list("total", flat=True))
    standings, shared = _standings(room, totals), _shared(room)
    mine = _own_lines(room, player_ids, totals)
    shortlist = standings[:SHOWN_TO_PLAYERS]
    return room.version, {
        each: {
            **shared,
            "is_host": each == room.host_id,
            "standings": standings if each == room.host_id else shortlist,
            "me": mine.get(each),
        }
        for each in player_ids
    }


def view_of(room: Room, player_id: int) -> Json:
    return with_time_left(views_of(room.pk, [player_id])[1][player_id])


def with_time_left(view: Json) -> Json:
    """Read the clock, just before a view is sent."""
    return {**view, "remaining_ms": remaining_ms(view)}


def remaining_ms(view: Json) -> int | None:
    if view["deadline"]:
        return milliseconds_until(datetime.fromisoformat(view["deadline"]))
    return view["paused_at_ms"]  # type: ignore[no-any-return]


def with_attendance(rooms: QuerySet[Room]) -> QuerySet[Room]:
    present = Q(participants__has_left=False)
    is_done = Q(participants__done_turn=F("number"), phase=Phase.PLAYING)
    return rooms.annotate(
        player_count=Count("participants"),
        present_count=Count("participants", filter=present),
        done_count=Count("participants", filter=present & is_done),
        host_seen_at=F("host__last_seen_at"),
    )


def attendance_of(room: Any) -> Json:
    """These change too often to be announced, so they travel with each view and each pong."""
    return {
        "players": room.player_count,
        "present": room.present_count,
        "done": room.done_count,
        "is_host_here": room.host_seen_at > here_since(),
    }


def _shared(room: Room) -> Json:
    # A game alone that is put down hides its rack, or the pause would be time to think.
    is_hidden = room.number == 0 or (room.is_solo and room.is_paused)
    turn = None if is_hidden else room.turn(room.number)
    return {
        "code": room.code,
        "mode": room.mode,
        "host": _name(room.host.username),
        "variant": room.draw.variant,
        "word_list": room.draw.word_list_id,
        "is_private": room.is_private,
        "is_strict": room.is_strict,
        "runs_by_itself": room.runs_by_itself,
        "evening": room.evening and room.evening.isoformat(),
        "is_ranked": room.is_ranked,
        "is_drawn": room.draw.is_ready,
        "phase": room.phase,
        "number": room.number,
        "turn_ms": _milliseconds(room.turn_time),
        "allowed_ms": _milliseconds(room.time_allowed),
        "deadline": room.deadline and room.deadline.isoformat(),
        "paused_at_ms": _milliseconds(room.time_left),
        "is_paused": room.is_paused,
        "rows": room.draw.game.board_after(room.turns_ended).rows,
        "rack": turn.tiles if turn else "",
        "written_rack": turn.rack if turn else "",
        "tops_total": room.tops_total,
        "top": _last_top(room) if room.turns_ended else None,
        "attendance": attendance_of(room),
    }


def _last_top(room: Room) -> Json:
    turn = room.turn(room.turns_ended)
    answers = Answer.objects.filter(participant__room=room, number=room.turns_ended)
    on_paper = room.participants.filter(is_on_paper=True, first_turn__lte=room.turns_ended)
    solo = answers.filter(is_solo=True).select_related("participant__player").first()
    return {
        "number": room.turns_ended,
        "written_rack": turn.rack,
        "word": turn.top.word,
        "coordinates": turn.top.coordinates,
        "score": turn.top.score,
        "squares": [square_name(square) for square in turn.board.new_tiles(turn.top)],
        "found_by": answers.filter(is_top=True).count(),
        "slips_awaited": on_paper.exclude(answers__number=room.turns_ended).count(),
        "solo": solo and {"name": _name_of(solo.participant), "points": solo.points},
    }


def _standings(room: Room, totals: list[int]) -> list[Json]:
    last = Answer.objects.filter(participant=OuterRef("pk"), number=room.turns_ended)
    # In two steps, or the subquery would be run for the whole room before it is sorted.
    leaders = room.participants.order_by("-total", "pk").values("pk")[:SHOWN_TO_THE_HOST]
    lines = Participant.objects.filter(pk__in=leaders).order_by("-total", "pk")
    rows = lines.values_list(
        "pk", "player__username", "name", "total", Subquery(last.values("points"))
    )
    return [
        {
            "id": pk,
            "rank": rank_of(total, totals),
            "name": _name(username or name),
            "total": total,
            "points": points,
        }
        for pk, username, name, total, points in rows
    ]


def _own_lines(room: Room, player_ids: Collection[int], totals: list[int]) -> dict[int, Json]:
    participants = room.participants.filter(player__in=player_ids)
    answers = Answer.objects.filter(
        participant__in=participants, number__in=[room.turns_ended, room.number]
    )
    fields = ("command", "word", "coordinates", "score", "points", "is_top", "is_solo", "time_used")
    rows = answers.values_list("participant", "number", *fields, named=True)
    answer_of = {(row.participant, row.number): row for row in rows}
    is_playing = room.phase == Phase.PLAYING
    own = ("id", "player", "total", "first_turn", "has_left", "done_turn", "clues", "time_used")
    return {
        it.player: {
            "id": it.id,
            "rank": rank_of(it.total, totals),
            "total": it.total,
            "first_turn": it.first_turn,
            "has_left": it.has_left,
            "is_done": is_playing and it.done_turn == room.number,
            "held": _held(answer_of.get((it.id, room.number))) if is_playing else None,
            "last": _scored(answer_of.get((it.id, room.turns_ended))),
            "topping": _topping(room, it) if room.mode == Mode.TOPPING else None,
        }
        for it in participants.values_list(*own, named=True)
    }


def _held(answer: Any) -> Json | None:
    """With its score and not its points, which would tell whether its words exist."""
    fields = ("command", "word", "coordinates", "score")
    return {name: getattr(answer, name) for name in fields} if answer else None


def _scored(answer: Any) -> Json | None:
    if not (held := _held(answer)):
        return None
    verdict = {"points": answer.points, "is_top": answer.is_top, "is_solo": answer.is_solo}
    return held | verdict | {"time_ms": _milliseconds(answer.time_used)}


def _topping(room: Room, participant: Any) -> Json:
    count, costs = participant.clues, [*topping.CLUES.values(), None]
    is_searching = room.phase == Phase.PLAYING and not room.is_paused
    return {
        "time_ms": _milliseconds(participant.time_used),
        "penalty_ms": _milliseconds(topping.penalty(count)),
        "clues": topping.told(room.turn(room.number).top, count) if is_searching else {},
        "next_clue_seconds": costs[count],
    }


def _name_of(participant: Participant) -> str | None:
    return _name(participant.player.username if participant.player else participant.name)


def _name(name: str) -> str | None:
    return None if name.startswith(DELETED_MARK) else name


def _milliseconds(time: timedelta | None) -> int | None:
    return None if time is None else round(time.total_seconds() * 1000)
