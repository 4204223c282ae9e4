from functools import reduce
from itertools import accumulate, count
from types import SimpleNamespace

import pytest

from benchmarks.midgame import midgame_positions
from games.freecell.engine import Position, deal, secret_deal, solve, solver
from games.freecell.engine.deals import UNWINNABLE, prove_secret_deal
from games.freecell.engine.moves import CELLS, FOUNDATION
from games.freecell.engine.solver.search import Search
from scripts import fc_solve
from scripts.tools import FC_SOLVE

# Far more than any of these searches needs: the verdicts must not depend on the machine.
PLENTY = 600


def layout(position):
    """What is left of a position once it no longer matters which cell or column holds what."""
    return frozenset(position.columns), frozenset(position.cells)


def every_layout(start):
    """Walk the game by the rules alone, with auto-play."""
    waiting = [start.send_home(only_safe=True)[0]]
    seen = {layout(waiting[0])}
    while waiting:
        position = waiting.pop()
        for move in position.legal_moves():
            after, _ = position.play(move).send_home(only_safe=True)
            if layout(after) not in seen:
                seen.add(layout(after))
                waiting.append(after)
    return seen


@pytest.fixture(scope="module")
def solutions():
    starts = [*map(deal, range(1, 21)), *midgame_positions(40)]
    results = [(start, solve(start, seconds=PLENTY)) for start in starts]
    return [(start, result.moves) for start, result in results if result.verdict == "winnable"]


@pytest.mark.parametrize(
    "number", [1, 617, 1941, 32000, 1_000_000, pytest.param(57148, marks=pytest.mark.full)]
)
def test_a_solution_replays_to_a_win(number):
    result = solve(deal(number), seconds=PLENTY)

    assert result.verdict == "winnable"
    assert reduce(Position.play, map(str, result.moves), deal(number)).is_won


def test_a_game_in_progress_is_solved_from_where_it_stands():
    position = deal(1).play("6c").play("6a")

    assert reduce(Position.play, solve(position, seconds=PLENTY).moves, position).is_won


def test_a_solution_holds_the_moves_of_auto_play(solutions):
    for start, moves in solutions:
        position, played = start.send_home(only_safe=True)
        while not position.is_won:
            move = moves[len(played)]
            position, automatic = position.play(move).send_home(only_safe=True)
            played += (move, *automatic)
        assert played == moves


def test_a_solution_never_returns_to_a_position(solutions):
    for start, moves in solutions:
        layouts = [layout(each) for each in accumulate(moves, Position.play, initial=start)]
        assert len(set(layouts)) == len(layouts)


def test_solutions_are_short_enough_to_follow(solutions):
    lengths = [sum(move.destination != FOUNDATION for move in moves) for _, moves in solutions]

    assert len(lengths) > 40
    assert sum(lengths) / len(lengths) < 50
    assert max(lengths) < 80


def test_a_won_game_needs_no_move_and_no_time():
    won = Position.parse("13 13 13 13/-- -- -- --////////")

    assert solve(won, seconds=0) == solver.Result("winnable", ())


@pytest.mark.parametrize(
    "number",
    [11982, 146692]
    + [pytest.param(n, marks=pytest.mark.full) for n in sorted(UNWINNABLE - {11982, 146692})],
)
def test_an_unwinnable_deal_is_proved_lost(number):
    assert solve(deal(number), seconds=PLENTY).verdict == "lost"


@pytest.mark.parametrize("how_many", [120, pytest.param(1_500, marks=pytest.mark.full)])
def test_verdicts_on_games_in_progress_agree_with_fc_solve(require, how_many):
    program, verdicts = require(FC_SOLVE), []
    for position in midgame_positions(how_many):
        result = solve(position, seconds=PLENTY)
        theirs = fc_solve.verdict(program, position)

        assert result.verdict == theirs or "unsure" in (result.verdict, theirs), str(position)
        assert reduce(Position.play, result.moves, position).is_won == (
            result.verdict == "winnable"
        )
        verdicts.append(result.verdict if result.verdict == theirs else "unsure")

    assert min(verdicts.count("winnable"), verdicts.count("lost")) > how_many / 10
    assert verdicts.count("unsure") < how_many / 50


def test_fc_solve_giving_up_is_not_read_as_lost(require, monkeypatch):
    monkeypatch.setattr(fc_solve, "MOST_ITERATIONS", 5)

    assert fc_solve.verdict(require(FC_SOLVE), deal(617)) == "unsure"


@pytest.mark.parametrize(
    ("how_many", "largest"), [(120, 100), pytest.param(600, 1_500, marks=pytest.mark.full)]
)
def test_a_lost_game_has_had_every_position_visited_once(how_many, largest):
    sizes = []
    for position in midgame_positions(how_many):
        search = Search(position, solver.ESTIMATES[0])
        if search.run(largest) == "lost":
            assert search.positions == len(every_layout(position)), str(position)
            sizes.append(search.positions)

    assert len(sizes) > 10
    assert max(sizes) > largest / 4


def test_a_search_can_leave_cells_unused():
    search = Search(deal(2), solver.ESTIMATES[0], cells_unused=2)

    assert search.run(10_000) == "winnable"
    positions = list(accumulate(search.moves(), Position.play, initial=deal(2)))
    assert positions[-1].is_won
    assert max(len(CELLS) - position.cells.count(None) for position in positions) == 2


def test_a_search_stops_at_its_cap_on_positions():
    search = Search(deal(11982), solver.ESTIMATES[0])

    assert (search.run(250), search.positions) == ("unsure", 250)


def test_out_of_memory_the_solver_is_unsure_and_not_lost(monkeypatch):
    monkeypatch.setattr(solver, "TRIES", [(estimate, 500) for estimate in solver.ESTIMATES])

    assert solve(deal(57148), seconds=PLENTY) == solver.Result("unsure")


def test_the_solver_stops_when_time_runs_out_during_a_search(monkeypatch):
    clock = count()
    # Not time.monotonic itself, which other threads read.
    for module in (solver, solver.search):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=clock.__next__))

    assert solve(deal(11982), seconds=8) == solver.Result("unsure")
    assert next(clock) <= 11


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
