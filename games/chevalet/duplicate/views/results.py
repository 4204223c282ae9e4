"""Results, which a room and a day show alike."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header

from accounts.shared.http import PlayerRequest, cleaned
from accounts.shared.rate_limits import spend
from games.chevalet.drawing import whole_board
from games.chevalet.engine.squares import square_name
from games.referees import Json

from .. import export, rooms
from ..access import room_with
from ..days import day_with
from ..forms import PaceForm
from ..results import Results, results_of_day, results_of_room
from .base import guarded, lobby_action

# A club's room prints in one go.
LINES_OF_A_ROOM, LINES_OF_A_DAY = 200, 50


@guarded
def page(request: PlayerRequest, code: str) -> HttpResponse:
    results = _results(request, code)
    if results.room is None:
        return redirect("duplicate:day", results.draw.evening)
    return render(request, "duplicate/results.html", results_context(request, results))


@guarded
def turns(
    request: PlayerRequest, code: str = "", evening: str = "", participant_id: int | None = None
) -> HttpResponse:
    """Step through the tops on the board, beside one player's answers."""
    results = _results(request, code, evening)
    line = results.line_with(participant_id)
    if not results.turn_count or (participant_id is not None and line is None):
        raise Http404
    answers = results.answers_of(line) if line else [None] * results.turn_count
    steps = [
        {
            "rows": turn.board.rows,
            "rack": turn.tiles,
            "top": {square_name(at): tile for at, tile in turn.board.new_tiles(turn.top).items()},
            "command": answer.command if answer else "",
        }
        for turn, answer in zip(results.game.turns, answers, strict=True)
    ]
    context = {
        "results": results,
        "line": line,
        "rows": list(zip(results.turns, answers, strict=True)),
        "steps": steps,
        "links": _links(results),
        **whole_board(results.draw.game.board_after(results.turn_count)),
    }
    return render(request, "duplicate/turns.html", context)


@guarded
def csv(request: PlayerRequest, code: str = "", evening: str = "") -> HttpResponse:
    results = _results(request, code, evening)
    response = _download(results, "csv", "text/csv")
    export.write_results(results, response)  # type: ignore[arg-type]
    return response


@guarded
def sheet(request: PlayerRequest, code: str = "", evening: str = "") -> HttpResponse:
    results = _results(request, code, evening)
    response = _download(results, "txt", "text/plain")
    response.write(export.plain_sheet(results))
    return response


@lobby_action
def replay(request: PlayerRequest, code: str = "", evening: str = "") -> HttpResponse:
    spend("draws", request.user.pk)
    source, terms = room_with(code) if code else day_with(evening), cleaned(PaceForm(request.POST))
    return redirect(rooms.play_alone(request.user, replays=source, **terms))


def results_context(request: PlayerRequest, results: Results) -> Json:
    size = LINES_OF_A_ROOM if results.room else LINES_OF_A_DAY
    return {
        "results": results,
        "room": results.room,
        "page": Paginator(results.lines, size).get_page(request.GET.get("page")),
        "mine": results.line_of(request.user),
        "links": _links(results),
        "may_replay": results.room.is_over if results.room else results.draw.is_closed,
        "pace_form": PaceForm(),
    }


def _results(request: PlayerRequest, code: str, evening: str = "") -> Results:
    if code:
        return results_of_room(request.user, room_with(code))
    return results_of_day(request.user, day_with(evening))


def _links(results: Results) -> dict[str, str]:
    routes = {
        "results": ("results", "day"),
        "csv": ("csv", "day_csv"),
        "sheet": ("room_sheet", "day_sheet"),
        "turns": ("turns", "day_turns"),
        "replay": ("replay", "day_replay"),
    }
    key = results.room.code if results.room else results.draw.evening
    return {
        link: reverse(f"duplicate:{of_room if results.room else of_day}", args=[key])
        for link, (of_room, of_day) in routes.items()
    }


def _download(results: Results, extension: str, kind: str) -> HttpResponse:
    disposition = content_disposition_header(True, export.file_name(results, extension))
    headers = {"Content-Disposition": disposition}
    return HttpResponse(content_type=f"{kind}; charset=utf-8", headers=headers)
