from functools import reduce

import pytest

from games.freecell.engine import Position, deal, secret_deal, solve
from games.freecell.engine.deals import prove_secret_deal

# Far more than any of these searches needs: the verdicts must not depend on the machine.
PLENTY = 600


@pytest.mark.parametrize("number", [1, 617, 32000, 1_000_000])
def test_a_solution_replays_to_a_win(number):
    result = solve(deal(number), seconds=PLENTY)

    assert result.verdict == "winnable"
    assert reduce(Position.play, map(str, result.moves), deal(number)).is_won


def test_a_game_in_progress_is_solved_from_where_it_stands():
    position = deal(1).play("6c").play("6a")

    assert reduce(Position.play, solve(position, seconds=PLENTY).moves, position).is_won


@pytest.mark.parametrize("number", [146692, pytest.param(11982, marks=pytest.mark.full)])
def test_an_unwinnable_deal_is_proved_lost(number):
    assert solve(deal(number), seconds=PLENTY).verdict == "lost"


def test_without_time_the_solver_is_unsure():
    result = solve(deal(617), seconds=0)

    assert (result.verdict, result.moves) == ("unsure", ())


def test_a_secret_deal_qualifies_only_without_a_free_ace():
    solutions = {seed: prove_secret_deal(seed, seconds=PLENTY) for seed in "abcdefgh"}

    assert {bool(solution) for solution in solutions.values()} == {True, False}
    for seed, solution in solutions.items():
        position = secret_deal(seed)
        assert bool(solution) == all(column[-1].rank != 1 for column in position.columns)
        assert solution is None or reduce(Position.play, solution, position).is_won
