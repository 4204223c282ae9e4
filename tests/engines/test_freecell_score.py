import pytest

from games.freecell.engine import Move, Progress, errors
from tests.drawing import draw

WON = draw("-- -- -- -- -- -- -- --", home=(13, 13, 13, 13))


def after(progress, *moves, elapsed=0, auto_play=False):
    for move in moves:
        progress = progress.play(Move.parse(move), elapsed=elapsed, auto_play=auto_play)
    return progress


@pytest.mark.parametrize(
    ("moves", "elapsed", "score"),
    [(60, 300, 43_700), (60, 10, 43_940), (390, 999, 10_001), (500, 9_999, 10_000)],
)
def test_the_score_of_a_win(moves, elapsed, score):
    assert Progress(WON, moves, elapsed).score == score


@pytest.mark.parametrize(
    ("home", "moves", "elapsed", "score"),
    [(10, 20, 179, 978), (10, 61, 0, 938), (10, 500, 9_999, 901), (0, 3, 0, 0), (0, 0, 0, 0)],
)
def test_the_score_of_an_unfinished_game(home, moves, elapsed, score):
    position = draw("KS -- -- -- -- -- -- --", home=(home, 0, 0, 0))

    assert Progress(position, moves, elapsed).score == score


def test_a_run_is_one_move_and_going_home_is_free():
    progress = Progress(draw("3H,9S,8H TD -- -- -- -- -- --", home=(0, 0, 2, 0)))

    progress = after(after(progress, "12", elapsed=7), "1h", elapsed=99)

    assert (progress.moves, progress.seconds) == (1, 7)


def test_moving_a_card_that_auto_play_would_have_taken_is_free():
    progress = Progress(draw("2H AH 9S -- -- -- -- --"))

    assert after(progress, "2a", "1b").moves == 0
    assert after(progress, "1b").moves == 0
    assert after(progress, "3a").moves == 1


def test_an_uncovered_ace_goes_home_only_with_auto_play():
    progress = Progress(draw("AH,9S -- -- -- -- -- -- --"))

    assert after(progress, "1a", auto_play=False).position.cards_home == 0
    assert after(progress, "1a", auto_play=True).position.cards_home == 1


def test_shuttling_a_run_never_raises_the_score():
    progress = Progress(draw("KS,QH -- -- -- -- -- -- --", home=(5, 0, 0, 0)))

    assert [after(progress, *["12v2", "21v2"] * n).score for n in range(3)] == [500, 498, 496]


def test_quitting_sends_up_every_card_that_can_go():
    progress = Progress(draw("5H,4H,3H 9S -- -- -- -- -- --", home=(0, 0, 2, 0))).quit()

    assert (progress.is_over, progress.score) == (True, 500)


def test_quitting_wins_if_every_card_goes():
    progress = Progress(draw("KS,QS -- -- -- -- -- -- --", home=(13, 13, 13, 11)), 50, 200).quit()

    assert (progress.position.is_won, progress.score) == (True, 44_800)


def test_nothing_follows_the_end():
    progress = Progress(draw("9S -- -- -- -- -- -- --")).quit()

    with pytest.raises(errors.GameOver):
        after(progress, "1a")
    with pytest.raises(errors.GameOver):
        progress.quit()
