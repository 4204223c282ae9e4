"""From a view to what the template draws."""

from functools import cache

from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from games.models import BotLevel, Outcome, Phrase, Status
from games.referees import Json

from .engine import FRENCH, Board, Ending
from .engine.board import EMPTY
from .engine.squares import CENTRE, PREMIUMS, ROW_NAMES, SIZE, Premium, Square, square_name
from .engine.tiles import FULL_RACK_BONUS, RACK_SIZE
from .wording import how_it_ended

PREMIUM_LOOKS = {
    Premium(letter=2): {"style": "letter-2", "label": _("LD"), "tip": _("Lettre compte double")},
    Premium(letter=3): {"style": "letter-3", "label": _("LT"), "tip": _("Lettre compte triple")},
    Premium(word=2): {"style": "word-2", "label": _("MD"), "tip": _("Mot compte double")},
    Premium(word=3): {"style": "word-3", "label": _("MT"), "tip": _("Mot compte triple")},
}

# The page's script scores the word being laid with these figures from the engine.
RULES = {
    "values": FRENCH.values,
    "tiles": FRENCH.tiles,
    "premiums": PREMIUMS,
    "rackSize": RACK_SIZE,
    "fullRackBonus": FULL_RACK_BONUS,
}
_BY_SEAT = ("scores", "points", "deductions", "penalties", "timeouts")
_ON_THE_SIDES = ("seats", "timeouts", "status")


def whole_board(board: Board) -> Json:
    grid = [
        {
            "name": name,
            "squares": [_square((row, col), board.rows[row][col]) for col in range(SIZE)],
        }
        for row, name in enumerate(ROW_NAMES)
    ]
    return {"grid": grid, "rules": RULES}


def changed_squares(view: Json, shown: Json | None) -> Json:
    # A tile never leaves the board, so the whole state is the squares that hold one.
    before = shown["rows"] if shown else Board.empty().rows
    squares = [
        _square((row, col), letter)
        for row, letters in enumerate(view["rows"])
        if letters != before[row]
        for col, letter in enumerate(letters)
        if letter != before[row][col]
    ]
    sides = [
        {
            **seat,
            "index": index,
            "is_me": index == view["seat"],
            "phrase": seat["phrase"] and Phrase(seat["phrase"]).label,
            "rating": view["rating_changes"] and view["rating_changes"][index],
            "is_to_move": index == view["to_move"],
            **{name: view[name][index] for name in _BY_SEAT},
        }
        for index, seat in enumerate(view["seats"])
    ]
    by_seat = dict(enumerate(sides))
    return {
        "squares": squares,
        "bot_levels": BotLevel.choices if view["status"] == Status.WAITING else (),
        "sides": sorted(sides, key=lambda side: not side["is_me"]),
        # The page's script moves the scores and the turn.
        "sides_have_changed": not shown or any(view[key] != shown[key] for key in _ON_THE_SIDES),
        "me": by_seat.get(view["seat"]),
        "winner": next((side for side in sides if side["outcome"] == Outcome.WON), None),
        "ending": view["ending"] and _ending(view, by_seat.get(view["forfeited_by"])),
        "absentees": [side for side in sides if side["is_awaited"]],
        "rematch_host": by_seat.get(view["rematch_offered_by"]),
        "turns": [{**move, "side": sides[move["seat"]]} for move in view["moves"]],
    }


def _ending(view: Json, forfeiter: Json | None) -> str:
    name, is_me = (forfeiter["name"], forfeiter["is_me"]) if forfeiter else ("", False)
    return how_it_ended(Ending(view["ending"]), name, is_me=is_me, game_clock=view["game_clock"])


def _square(square: Square, letter: str) -> Json:
    return {
        "name": square_name(square),
        "premium": PREMIUM_LOOKS.get(PREMIUMS[square[0]][square[1]]),
        "is_centre": square == CENTRE,
        "tile": None if letter == EMPTY else _tile(letter),
    }


@cache
def _tile(letter: str) -> Json:
    tile = {"letter": letter.upper(), "value": FRENCH.value(letter), "is_joker": letter.islower()}
    return tile | {"html": render_to_string("chevalet/game.html#tile", {"square": {"tile": tile}})}
