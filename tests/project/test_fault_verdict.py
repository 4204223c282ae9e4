import pytest

from benchmarks.faults.verdict import problems_in
from benchmarks.load.tables import Acknowledged

SOUND = {"moves": [["abc", 1, "pass"]], "prizes_due": [[7, 300]], "prizes_paid": [[7, 300]]}


@pytest.mark.parametrize(
    ("harm", "problem"),
    [
        ({"moves": []}, "is missing"),
        ({"moves": [["abc", 1, "pass"], ["abc", 3, "pass"]]}, "is doubled"),
        ({"moves": [["abc", 1, "pass"], ["abc", 2, "timeout"]]}, "ran out of time"),
        ({"prizes_paid": [[7, 300], [7, 300]]}, "prizes"),
        ({"prizes_paid": [], "prizes_due": []}, "prizes"),
    ],
)
def test_the_trial_of_faults_sees_each_kind_of_harm(harm, problem):
    [found] = problems_in(SOUND | harm, [Acknowledged("abc", 1, "pass", 0, 0)])

    assert problem in found
