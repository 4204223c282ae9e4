import pytest

from games.freecell.engine import deal
from games.freecell.engine.grades import Grade, grade_of, random_number
from scripts.grade_deals import DEALS, graded


@pytest.mark.parametrize("grade", Grade)
def test_random_numbers_vary_and_have_the_grade_asked_for(grade):
    numbers = {random_number(grade) for _ in range(200)}

    assert {grade_of(number) for number in numbers} == {grade}
    assert len(numbers) > 100


def test_the_catalogue_holds_the_first_deals_and_no_other():
    assert all(grade_of(number) for number in range(1, DEALS + 1))
    assert not any(grade_of(number) for number in (-2, -1, 0, DEALS + 1, 11982))


@pytest.mark.parametrize("number", [617, 1941])
def test_deals_that_players_know_as_hard_are_hard(number):
    assert grade_of(number) is Grade.HARD


@pytest.mark.parametrize("stride", [199, pytest.param(7, marks=pytest.mark.full)])
def test_the_catalogue_is_what_the_present_solver_would_write(stride):
    numbers = range(DEALS, 0, -stride)

    assert [grade_of(number) for number in numbers] == [graded(deal(n)) for n in numbers]


def test_a_deal_without_a_solution_gets_no_grade():
    assert graded(deal(146692)) is None
