from dataclasses import asdict

import pytest

from championship.models import Round
from games.actions import play_owed_bot_move
from games.chevalet import actions as chevalet
from games.chevalet.analysis.actions import analyse, ask_for_analysis
from games.chevalet.analysis.models import Analysis
from games.chevalet.analysis.reviews import review_of
from games.chevalet.analysis.tries import try_turn
from games.chevalet.analysis.turns import turns_of
from games.chevalet.analysis.wording import describe_try
from games.chevalet.engine import Lexicon, bots
from games.chevalet.engine.review import Findings
from games.chevalet.lexicons.models import WordList
from games.chevalet.lexicons.versions import make_default
from games.referees import referee_of, reloaded
from tests.drawing import lay
from tests.first_bots import GAMES, their_lexicon
from tests.playing import rig, send
from tests.reviewing import dealt, play

from .championship import close, differences, enter, open_round

# It deals the host BICOT and two more tiles.
BICOT_SEED = "veillée 3132"
BICOT, BOC = str(lay("H4 BICOT")), str(lay("H8 BOC"))


@pytest.fixture
def old_list():
    return WordList.objects.store(their_lexicon(), name="Sous-titres")


def follow(player, game, commands):
    """Play the first seat's commands, and return all that were stored."""
    for command in commands[::2]:
        send(player, game, command)
        play_owed_bot_move(game)
    return [move.command for move in reloaded(game).moves.all()]


@pytest.mark.parametrize("level", bots.QUICK_LEVELS)
def test_a_game_begun_under_the_first_release_keeps_its_bot(zoe, old_list, level):
    seed, commands = GAMES[level]["seed"], GAMES[level]["commands"][:8]
    terms = {"until": None, "turn_time": None, "word_list": old_list, "bot_version": 1}
    game = chevalet.start_on_board(zoe, seed=seed, **terms)
    game.seats.filter(index=1).update(bot_level=level)

    assert follow(zoe, game, commands) == commands
    assert differences() == []
    assert chevalet.ask_rematch(zoe, send(zoe, game, "resign")).bot_version == bots.VERSION


def test_a_round_keeps_its_bot_to_the_end_and_the_next_has_the_newest(clock, zoe, rounds, old_list):
    recorded = GAMES[bots.MIDDLING]
    as_released = {"seed": recorded["seed"], "word_list": old_list, "bot_version": 1}
    Round.objects.filter(kind="chevalet").update(**as_released)

    assert follow(zoe, enter(zoe, open_round()), recorded["commands"]) == recorded["commands"]

    close(clock)
    assert differences() == []
    assert enter(zoe, open_round()).bot_version == bots.VERSION


def with_words(*words):
    return make_default(WordList.objects.store(Lexicon(words), name="Club"))


def test_a_hint_has_manners_even_in_an_old_game(zoe):
    terms = {"until": None, "turn_time": None, "word_list": with_words("BICOT", "BOC")}
    game = chevalet.start_on_board(zoe, seed="seed", bot_version=1, **terms)
    game = rig(game, racks=("BICOT", "A"), bag="")

    assert referee_of(game).advice(game, "hint")["word"] == "BOC"


def analysed(player, game):
    ask_for_analysis(player, game)
    analyse(game.pk)
    return review_of(player, game)


def test_a_player_may_lay_such_a_word_and_the_analysis_does_not_offer_it(zoe, noel):
    with_words("BICOT", "BOC")
    game = play(dealt(zoe, noel, seed=BICOT_SEED), BICOT, "resign")

    [turn] = analysed(zoe, game).turns

    assert (turn.played.word, turn.missed) == ("BICOT", 0)
    assert {choice.word for choice in turn.answers} <= {"BOC", ""}
    polite = describe_try(try_turn(zoe, game, number=1, command=BOC))
    assert polite.endswith("de moins que dans la partie.")


def test_a_try_may_be_the_only_word_that_the_analysis_left_out(zoe, noel):
    with_words("BICOT")
    game = play(dealt(zoe, noel, seed=BICOT_SEED), "pass", "resign")

    assert analysed(zoe, game).turns[0].answers == []
    assert try_turn(zoe, game, number=1, command=BICOT).is_best


@pytest.mark.parametrize(("best", "expert"), [(BICOT, BOC), (BOC, BICOT), (BOC, BOC)])
def test_a_stored_analysis_is_done_again_only_if_it_offers_one(zoe, noel, best, expert):
    with_words("BICOT", "BOC")
    game = play(dealt(zoe, noel, seed=BICOT_SEED), "pass", "resign")
    [turn], _end = turns_of(game)
    choices = {BICOT: turn.choice(lay("H4 BICOT")), BOC: turn.choice(lay("H8 BOC"))}
    Analysis.objects.create(game=game, turns=[asdict(Findings([choices[best]], choices[expert]))])
    is_polite = BICOT not in (best, expert)

    assert review_of(zoe, game).is_ready == is_polite
    assert ask_for_analysis(zoe, game) == is_polite

    analyse(game.pk)
    assert ask_for_analysis(zoe, game)
    assert {choice.word for choice in review_of(zoe, game).turns[0].answers} - {""} == {"BOC"}
