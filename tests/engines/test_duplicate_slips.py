from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.chevalet.engine import Board, IllegalPlay, Play, errors
from games.chevalet.engine.duplicate import (
    BadSlip,
    Turn,
    draw_game,
    lay_sheet,
    read_any_sheet,
    read_slip,
    write_sheet,
)
from games.chevalet.engine.duplicate.slips import TwoSquares, UnreadableSlip

TURN = Turn(Board.empty(), "AAB+EEF?", Play(7, 3, "across", "FABAcEE", 80))


@pytest.mark.parametrize(
    "text",
    [
        *("H4 FABAcEE", "h4 fabacée", "Fabacee H4", "H 4 FABA(C)EE", "H4;FABACEE;80"),
        *("80 FABACEE H4", "H4 FABACEE 80 pts", "  H4\tfabacee  80 points "),
    ],
)
def test_a_slip_is_read_as_people_type_it(text):
    slip = read_slip(text, TURN)

    assert (str(slip.play), slip.score, slip.is_miscounted) == ("H4 FABAcEE", 80, False)


@pytest.mark.parametrize(("text", "score"), [("76", 76), ("0", 0), ("+12", 12), ("12 pts", 12)])
def test_a_score_alone_is_a_slip(text, score):
    slip = read_slip(text, TURN)

    assert (slip.play, slip.score, slip.is_miscounted) == (None, score, False)


def test_a_wrong_count_is_told_and_the_right_one_kept():
    slip = read_slip("H4 FABAcEE 82", TURN)

    assert (slip.score, slip.claimed, slip.is_miscounted) == (80, 82, True)


def test_the_score_claimed_places_a_joker_that_is_not_marked():
    assert str(read_slip("H4 BABEA", TURN).play) == "H4 BAbEA"
    assert str(read_slip("H4 BABEA 12", TURN).play) == "H4 bABEA"


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("FABACEE", UnreadableSlip),
        ("H4", UnreadableSlip),
        ("-3", UnreadableSlip),
        ("H4 FEE BEA", UnreadableSlip),
        ("H4 FABACEE 80 12", UnreadableSlip),
        ("H4 FABULEZ", errors.NotOnRack),
        ("A1 FEE", errors.MissesCentre),
        ("H14 FEE", errors.OffTheBoard),
        ("8 H 7 FEE", TwoSquares),
    ],
)
def test_an_illegal_slip_says_why(text, error):
    with pytest.raises(error):
        read_slip(text, TURN)


@given(st.text("AFEBHéß?()+-; 0148²", max_size=14))
def test_any_text_is_read_or_refused(text):
    with suppress(BadSlip, IllegalPlay):
        assert read_slip(text, TURN).score >= 0


@pytest.mark.parametrize("variant", ["normal", "joker"])
def test_a_stored_game_comes_back_whole_and_a_sheet_tells_its_variant(french, variant):
    game = draw_game("slips", french, variant)

    assert lay_sheet(write_sheet(game), variant) == game
    assert lay_sheet(write_sheet(game), variant).total == game.total
    assert read_any_sheet(write_sheet(game), french) == game
