import pytest

from championship.schedule import keep_schedule
from games import advice
from games.events import whole_view_of
from games.freecell.actions import start_game, study_game
from games.freecell.engine import deal
from games.referees import referee_of, reloaded
from tests.playing import refusal_of, send

from .championship import enter


@pytest.fixture
def training(zoe):
    return start_game(zoe, number=1, is_training=True)


def test_undo_takes_back_a_move_with_its_sequels_and_redo_brings_them_back(zoe, training):
    before = send(zoe, training, "6a+").progress
    after = send(zoe, training, "6b+").progress
    assert after.position.cards_home == 3

    assert send(zoe, training, "goto 1").progress == before
    assert send(zoe, training, "goto 2").progress == after
    assert send(zoe, training, "goto 0").progress.position == deal(1)


def test_a_new_move_forgets_what_was_undone(zoe, training):
    send(zoe, training, "1a", "1b", "goto 0", "2a")

    assert refusal_of(send, zoe, training, "goto 2").code == "no_such_moment"


def test_the_solution_wins_from_where_the_game_stands(zoe, training):
    game = send(zoe, training, "1a")

    advice = referee_of(game).advice(game, "solution")

    assert send(zoe, game, *advice["moves"]).table[0].outcome == "won"


def test_ordinary_games_and_attempts_get_neither_advice_nor_their_line(zoe, rounds):
    for game in (start_game(zoe), enter(zoe, rounds["freecell"])):
        assert refusal_of(advice.ask, zoe, game, "solution").code == "not_training"
        assert whole_view_of(reloaded(game), game.table[0])["line"] is None


def test_a_game_given_up_is_studied_as_training_by_its_player_alone(client, zoe, noel):
    game = send(zoe, start_game(zoe, number=1), "1a+", "1b+")
    assert refusal_of(study_game, zoe, game).code == "nothing_to_study"
    game = send(zoe, game, "quit")
    assert refusal_of(study_game, noel, game).code == "not_your_game"

    study = study_game(zoe, game)

    assert (study.is_training, study.record.line) == (True, ("1a+", "1b+"))
    assert send(zoe, study, "goto 0").progress.position == deal(1)


def test_an_attempt_is_neither_replayed_nor_studied_before_21(clock, zoe, rounds):
    game = send(zoe, enter(zoe, rounds["freecell"]), "1a", "quit")
    assert refusal_of(study_game, zoe, game).code == "sealed"
    assert whole_view_of(game, game.table[0])["opening"] is None

    clock.set("21:00")
    keep_schedule()

    assert study_game(zoe, game).record.opening == game.record.opening
    assert whole_view_of(game, game.table[0])["line"] == ["1a"]
