from functools import partial

import pytest
from celery.signals import before_task_publish

from championship.schedule import keep_schedule
from games.chevalet.analysis import actions
from games.chevalet.analysis.actions import ask_for_analysis
from games.chevalet.analysis.gcg import export_gcg
from games.chevalet.analysis.models import Analysis
from games.chevalet.analysis.reviews import review_of
from games.chevalet.analysis.tasks import analyse_game
from games.chevalet.analysis.tries import try_turn
from games.chevalet.engine import Board, Lexicon, find_plays
from games.chevalet.engine.manners import offensive_words
from games.chevalet.lexicons.models import WordList
from games.chevalet.lexicons.versions import make_default
from tests.playing import new_player, refusal_of, table
from tests.reviewing import NEZ, TENDREZ, dealt, play, play_to_the_end, short_game

from .championship import play_chevalet
from .racing import together

DOORS = (ask_for_analysis, review_of, export_gcg, partial(try_turn, number=1, command=NEZ))


@pytest.fixture
def queues():
    """The queue of each task that is sent to the broker."""
    sent = []

    def note(routing_key, **_):
        sent.append(routing_key)

    before_task_publish.connect(note)
    yield sent
    before_task_publish.disconnect(note)


def analysed(player, game):
    ask_for_analysis(player, game)
    analyse_game(game.pk)
    return review_of(player, game)


def refusals(player, game):
    return {refusal_of(door, player, game).code for door in DOORS}


def test_the_game_shows_at_once_and_its_analysis_when_the_worker_is_done(zoe, noel):
    game = short_game(zoe, noel)

    assert not ask_for_analysis(zoe, game)
    early = review_of(zoe, game)
    analyse_game(game.pk)

    assert (early.is_ready, [turn.rack for turn in early.turns]) == (False, ["?DENRTZ", "EHIMOOU"])
    assert ask_for_analysis(noel, game)
    review = review_of(noel, game)
    turn, summary = review.turns[0], review.summaries[0]
    assert (turn.played.word, turn.played.leave, turn.missed) == ("NEZ", "?DRT", 78)
    assert (turn.best[0].word, turn.best[0].coordinates, turn.best[0].score) == (
        "TENDReZ",
        "H6",
        102,
    )
    assert (summary.points, summary.possible, summary.share) == (24, 102, 23)


def test_a_whole_game_is_held_against_every_legal_play(zoe, noel, french):
    review = analysed(zoe, play_to_the_end(dealt(zoe, noel)))

    for turn in review.turns:
        best_by_word, board = {}, Board(turn.rows)
        for found in find_plays(board, turn.rack, french):
            word = found.word.upper()
            is_better = found.score > best_by_word.get(word, -1)
            if is_better and offensive_words().isdisjoint(board.words(found)):
                best_by_word[word] = found.score
        assert [it.score for it in turn.best] == sorted(best_by_word.values(), reverse=True)[:5]
        assert len({it.word.upper() for it in turn.best}) == len(turn.best)
    host, guest = review.summaries
    assert host.share < guest.share == 100
    assert (guest.biggest_misses, guest.best_found) == ([], len(guest.turns))
    misses = sorted((turn.missed for turn in host.turns), reverse=True)
    assert [turn.missed for turn in host.biggest_misses] == misses[:3]


@pytest.mark.django_db(transaction=True)
def test_asking_together_sends_one_task_and_a_lost_one_is_sent_again(clock, zoe, noel, queues):
    game = short_game(zoe, noel)

    assert together(*[partial(ask_for_analysis, it, game) for it in (zoe, noel)]) == [None, None]
    ask_for_analysis(zoe, game)
    assert queues == ["analysis"]

    clock.set("12:00:10")
    ask_for_analysis(zoe, game)
    analyse_game(game.pk)
    clock.set("12:30")
    assert ask_for_analysis(zoe, game)
    assert queues == ["analysis"] * 2


@pytest.mark.django_db(transaction=True)
def test_one_player_cannot_fill_the_queue(clock, zoe, noel, queues):
    games = [short_game(zoe, noel) for _ in range(4)]
    for game in games[:3]:
        ask_for_analysis(zoe, game)
    assert queues.count("analysis") == 2

    ask_for_analysis(noel, games[3])
    assert queues.count("analysis") == 3

    analyse_game(games[0].pk)
    ask_for_analysis(zoe, games[2])
    assert queues.count("analysis") == 4


def test_a_second_task_does_no_work(zoe, noel, django_assert_num_queries):
    analysed(zoe, game := short_game(zoe, noel))

    with django_assert_num_queries(1):
        analyse_game(game.pk)


def test_only_new_analyses_count_towards_a_players_limit(clock, zoe, noel, monkeypatch):
    monkeypatch.setattr(actions, "ANALYSES_AN_HOUR", 2)
    games = [short_game(zoe, noel) for _ in range(4)]
    ask_for_analysis(zoe, games[0])
    clock.set("12:20")
    ask_for_analysis(zoe, games[1])

    refusal = refusal_of(ask_for_analysis, zoe, games[2])

    assert (refusal.code, refusal.details) == ("too_many_analyses", {"retry_after": 2400})
    assert "dans 40 minutes" in refusal.message
    ask_for_analysis(noel, games[2])
    ask_for_analysis(zoe, games[2])
    clock.set("13:00")
    ask_for_analysis(zoe, games[3])
    assert Analysis.objects.count() == 4


def test_nothing_is_offered_before_a_game_has_a_result(zoe, noel):
    game = play(dealt(zoe, noel), NEZ)

    assert refusals(zoe, game) == {"not_finished"}
    assert refusals(zoe, play(game, "call-off")) == {"called_off"}


def test_only_those_who_could_watch_a_game_may_go_over_it(zoe, noel):
    lea, public = new_player("Léa"), short_game(zoe, noel)

    assert analysed(lea, public).seat is None
    assert refusals(lea, short_game(zoe, noel, is_private=True)) == {"not_your_game"}
    noel.blocked.add(lea)
    assert refusals(lea, public) == {"not_your_game"}


def test_an_attempt_opens_with_its_rounds_closing_and_the_podium_to_other_entrants(clock, rounds):
    players = [new_player(name) for name in ("Léa", "Max", "Ève", "Tom")]
    games = [play_chevalet(player, rounds["chevalet"], turns=2) for player in players]
    assert refusals(players[0], games[0]) == {"sealed"}
    assert refusals(players[3], games[0]) == {"not_your_game"}

    clock.set("21:00")
    keep_schedule()

    assert analysed(players[3], games[3]).seat == 0
    assert analysed(players[3], games[0]).summaries[0].share == 100
    assert refusals(players[0], games[3]) == {"not_your_game"}
    assert refusals(new_player("Zoé"), games[0]) == {"not_your_game"}


def test_a_game_whose_moves_do_not_follow_from_its_seed_is_refused(zoe, noel):
    game = play(table(zoe, noel, racks=("WKY", "A")), "exchange KWY", "resign")

    assert refusals(zoe, game) == {"not_replayable"}


def test_a_try_is_judged_by_the_games_own_list_and_changes_nothing(zoe, noel):
    game = short_game(zoe, noel)
    make_default(WordList.objects.store(Lexicon(["ZDT"]), name="Autre"))
    again = partial(try_turn, zoe, game, number=1)

    assert again(command=TENDREZ).best_score is None
    before = analysed(zoe, game)

    assert again(command=TENDREZ).is_best
    assert not again(command=NEZ).is_best
    assert refusal_of(again, command="lay H8=Z H9=D H10=T").code == "unknown_words"
    assert review_of(zoe, game) == before


@pytest.mark.parametrize(
    ("number", "command", "code"),
    [
        (1, "lay H8=O H9=U", "not_on_rack"),
        (2, "lay A1=O A2=U", "no_contact"),
        (1, "lay", "nothing_laid"),
        (1, "resign", "not_a_word"),
        (0, NEZ, "no_such_turn"),
        (3, NEZ, "no_such_turn"),
    ],
)
def test_a_bad_try_is_told_its_cause(zoe, noel, number, command, code):
    game = short_game(zoe, noel)

    assert refusal_of(try_turn, zoe, game, number=number, command=command).code == code
