"""The rules, for visitors too. Pictures and figures come from the engines and the settings."""

from collections import Counter
from itertools import groupby

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.models import TokenSettings
from accounts.shared.closing_time import next_closing
from championship.models import Round
from championship.quest import POINTS
from games.chevalet.drawing import PREMIUM_LOOKS, whole_board
from games.chevalet.duplicate import days, scoring, topping
from games.chevalet.engine import FRENCH, Board, Play
from games.chevalet.engine.duplicate.drawing import TURNS_WITH_TWO_OF_EACH
from games.chevalet.engine.squares import square_name
from games.chevalet.engine.tiles import FULL_RACK_BONUS
from games.freecell.drawing import RULES, face_of
from games.freecell.engine import Card, deal
from games.freecell.engine.progress import score_of_a_win
from games.referees import Json

PLAYS = (Play(7, 5, "across", "AMI"), Play(5, 7, "down", "VOILE"), Play(7, 8, "down", "SA"))
SHOWN_ROWS, SHOWN_COLUMNS = slice(4, 11), slice(4, 11)


@login_not_required
def freecell(request: HttpRequest) -> HttpResponse:
    def cards(codes: str) -> list[Json]:
        return [face_of(Card.parse(code)) for code in codes.split()]

    context = {
        "columns": [[face_of(card) for card in column] for column in deal(1).columns],
        "fitting": cards("9S 8H"),
        "clashing": cards("9S 8C"),
        "foundation": cards("AH 2H 3H"),
        "king": cards("KH"),
        "run": cards("JD TC 9H 8S"),
        "cells": [*cards("KS 4D"), None, None],
        "rules": RULES,
        "example_score": score_of_a_win(moves=60, seconds=300),
    }
    return render(request, "rules/freecell.html", context)


@login_not_required
def chevalet(request: HttpRequest) -> HttpResponse:
    board, pictures = Board.empty(), []
    for play in PLAYS:
        pictures.append(_picture(board, play))
        board = board.lay(play)
    counts = Counter(FRENCH.tiles)
    by_value = groupby(sorted(counts, key=FRENCH.value), key=FRENCH.value)
    context = {
        "pictures": pictures,
        "full_rack_bonus": FULL_RACK_BONUS,
        "premiums": PREMIUM_LOOKS.values(),
        "tiles": [(value, [(tile, counts[tile]) for tile in tiles]) for value, tiles in by_value],
    }
    return render(request, "rules/chevalet.html", context)


@login_not_required
def duplicate(request: HttpRequest) -> HttpResponse:
    context = {
        "solo_bonus": scoring.SOLO_BONUS,
        "fewest_for_a_solo": scoring.FEWEST_FOR_A_SOLO,
        "balanced_turns": TURNS_WITH_TWO_OF_EACH,
        "clues": topping.CLUES,
        "day_turn_time": days.TURN_TIME,
    }
    return render(request, "rules/duplicate.html", context)


@login_not_required
def championship(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    rounds = Round.objects.open_at(now).select_related("quest").order_by("-kind")
    context = {
        "closes_at": next_closing(now),
        "rounds": rounds,
        "points": POINTS,
        "tokens": TokenSettings.get_solo(),
    }
    return render(request, "rules/championship.html", context)


def _picture(board: Board, play: Play) -> Json:
    """Draw the middle of the board, with the play's new tiles marked."""
    rows = whole_board(board.lay(play))["grid"][SHOWN_ROWS]
    before = {
        square["name"]
        for row in whole_board(board)["grid"]
        for square in row["squares"]
        if square["tile"]
    }
    return {
        "squares": [square for row in rows for square in row["squares"][SHOWN_COLUMNS]],
        "new": {square_name(square) for square in play.squares} - before,
        "score": board.score(play),
    }
