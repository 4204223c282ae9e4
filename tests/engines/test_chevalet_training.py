from itertools import combinations
from statistics import fmean

import pytest

from games.chevalet.engine import FRENCH
from games.chevalet.engine.bots.leaves import Leaves, Weights, learned_weights
from games.chevalet.engine.bots.openings import learned_board_weights
from scripts.train_bot import board, tiles
from scripts.train_bot.regression import Regression


@pytest.mark.parametrize("leave", ["Q", "?ES", "AEEIOU", "BCDRT"])
def test_a_leave_is_worth_the_mean_of_the_racks_that_it_may_become(leave):
    weights, unseen = learned_weights(), "?AEEILNSTUV"

    def mean_rating(kept):
        draws = combinations(unseen, 7 - len(kept))
        return fmean(weights.rating(kept + "".join(drawn)) for drawn in draws)

    expected = mean_rating(leave) - mean_rating("")
    assert Leaves(weights, unseen)[leave] == pytest.approx(expected, abs=3)


def test_the_regression_finds_the_weights_behind_its_examples():
    regression, outcomes = Regression([0, 0, 0]), []
    for first, second in combinations(range(6), 2):
        regression.add([(0, first), (1, second), (2, 1)])
        outcomes.append(300 * first - 70 * second + 1000)

    assert regression.fit(outcomes)[:2] == [300, -70]


def test_a_short_training_of_the_board_weighs_what_the_bot_reads(french):
    learned = board.train(french, learned_weights(), games=2)

    assert learned.keys() == learned_board_weights().keys()
    assert any(learned.values())


@pytest.mark.full
def test_a_short_training_learns_to_keep_jokers_and_to_shed_a_w(french):
    [weights] = tiles.train(french, [80])

    leaves = Leaves(Weights.from_json(tiles.as_json(weights)), FRENCH.tiles)
    assert leaves["?"] > 1500
    assert leaves["S"] > 0 > leaves["W"]
