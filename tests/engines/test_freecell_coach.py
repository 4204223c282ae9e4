from hypothesis import given
from hypothesis import strategies as st

from games.freecell.engine import Progress, deal, solve
from games.freecell.engine.coach import find_turning_point
from games.freecell.engine.record import Record
from tests.drawing import LOSING_LINE

PLENTY = 600


def positions_after(line):
    record = Record.after(deal(1), line)
    return [progress.position for progress in record.history(record.cursor)]


def test_the_turning_point_is_the_last_winnable_position():
    positions = positions_after(LOSING_LINE)
    verdicts = [solve(position, seconds=PLENTY).verdict for position in positions]

    point = find_turning_point(positions, seconds=PLENTY)

    assert point == (verdicts.index("lost") - 1, True)
    assert 0 < point.cursor < len(LOSING_LINE)


def test_a_game_still_winnable_has_no_turning_point():
    assert find_turning_point(positions_after(("1a",)), seconds=PLENTY) == (1, True)


def test_without_time_the_coach_claims_nothing():
    assert find_turning_point(positions_after(("1a", "2b")), seconds=0) == (0, False)


@given(st.integers(1, 1_000_000), st.randoms(use_true_random=True))
def test_auto_play_on_or_off_gives_the_same_move_count(number, random):
    on = off = Progress(deal(number))
    for _ in range(40):
        # By hand, the player does what auto-play did, with idle detours for those same cards.
        while off.position != on.position:
            off = off.play(by_hand(off.position, on.position, random), elapsed=0, auto_play=False)
        legal = list(on.position.legal_moves())
        if on.is_over or not legal:
            break
        move = max(random.choices(legal, k=4), key=lambda move: progress_by(move, on.position))
        on = on.play(move, elapsed=0, auto_play=True)
        off = off.play(move, elapsed=0, auto_play=False)
        assert (on.moves, on.elapsed) == (off.moves, off.elapsed)


def progress_by(move, position):
    after, _ = position.play(move).send_home(only_safe=True)
    return after.cards_home + after.cells.count(None) / 2


def by_hand(position, goal, random):
    def is_taken(move):
        card = position.cards_moved(move)[0]
        return card.rank <= goal.home_rank(card.suit)

    moves = [move for move in position.legal_moves() if is_taken(move)]
    home = [move for move in moves if move.destination == "h"]
    return random.choice(moves if random.random() < 0.5 else home)
