"""Whole-game clocks and strict tables."""

from datetime import timedelta

import pytest
from django.urls import reverse

from games import heartbeat
from games.audit import audit_games
from games.chevalet import actions, matchmaking
from games.chevalet.analysis.actions import analyse, ask_for_analysis
from games.chevalet.analysis.reviews import review_of
from games.chevalet.analysis.tries import try_turn
from games.chevalet.lobby import games_to_watch
from games.chevalet.models import ChevaletGame
from games.referees import reloaded
from games.tasks import play_bot_turn, sweep_games
from tests.playing import joined, opened, refusal_of, send
from tests.reviewing import NEZ, NOM, dealt, play

from .api import Api
from .conftest import paris

GUESS = "lay H8=Z H9=D"


def seconds_left(game):
    return [left / 1000 for left in reloaded(game).clock.left_ms]


def test_each_clock_runs_on_its_own_turns_and_gains_the_increment(clock, zoe, noel):
    game = dealt(zoe, noel, game_clock="10+5")
    clock.set("12:04")
    game = play(game, NEZ)
    clock.set("12:04:30")
    game = play(game, NOM)

    assert seconds_left(game) == [365, 575]
    assert game.deadline == paris("12:04:30") + timedelta(seconds=365, minutes=5)
    assert list(audit_games()) == []


@pytest.mark.parametrize(
    ("moment", "penalty"),
    [("12:10:00", 0), ("12:10:00.5", 10), ("12:11:00", 10), ("12:11:01", 20), ("12:14:59", 50)],
)
def test_each_minute_begun_past_zero_costs_ten_points(clock, zoe, noel, moment, penalty):
    game = dealt(zoe, noel, game_clock="10+0")
    clock.set(moment)

    assert play(game, NEZ).match.scores == (24 - penalty, 0)


def test_an_increment_gives_back_no_points_and_no_minute_is_paid_twice(clock, zoe, noel):
    game = dealt(zoe, noel, game_clock="3+5")
    clock.set("12:03:02")
    game = play(game, NEZ, NOM)
    assert (seconds_left(game)[0], game.match.penalties) == (3, (10, 0))

    clock.set("12:03:30")
    assert play(game, "pass").match.penalties == (10, 0)


@pytest.mark.parametrize(
    ("game_clock", "last", "lost", "penalty"),
    [("3+0", "12:03:59", "12:04", 10), ("25+5", "12:29:59", "12:30", 50)],
)
def test_the_end_of_overtime_loses_whatever_the_score(
    client, clock, zoe, noel, game_clock, last, lost, penalty
):
    game = dealt(zoe, noel, game_clock=game_clock)
    clock.set(last)
    sweep_games()
    assert not reloaded(game).is_over

    clock.set(lost)
    sweep_games()

    game = reloaded(game)
    assert [seat.outcome for seat in game.table] == ["lost", "won"]
    assert game.table[0].score == -game.match.deductions[0] - penalty
    assert list(audit_games()) == []
    client.force_login(zoe)
    page = client.get(game.get_absolute_url()).text
    assert "Votre temps est épuisé" in page
    assert f"<td>−{penalty}</td>" in page


def test_a_penalty_can_decide_the_game(clock, zoe, noel):
    game = play(dealt(zoe, noel, game_clock="10+0"), NEZ, NOM)
    lead = play(dealt(zoe, noel), NEZ, NOM, *["pass"] * 4).match.scores
    clock.set("12:14:30")

    game = play(game, *["pass"] * 4)

    assert lead[0] > lead[1]
    assert [(it.score, it.outcome) for it in game.table] == [
        (lead[0] - 50, "lost"),
        (lead[1], "won"),
    ]
    assert [summary.score for summary in review_of(zoe, game).summaries] == [lead[0] - 50, lead[1]]


@pytest.mark.parametrize("is_given_back_first", [True, False])
def test_an_outage_costs_no_time(clock, zoe, noel, is_given_back_first):
    game = dealt(zoe, noel, game_clock="10+0")
    clock.set("12:01")
    clock.outage_until("12:12")

    if is_given_back_first:
        heartbeat.record()
    game = play(game, NEZ)
    heartbeat.record()

    assert seconds_left(game) == [540, 600]
    assert reloaded(game).deadline == paris("12:27")
    assert list(audit_games()) == []


@pytest.mark.parametrize(
    ("down_at", "left"), [("12:09:57", 5), ("12:09:30", 20), ("12:10:05", -15)]
)
def test_an_outage_just_before_zero_leaves_time_to_reconnect(clock, zoe, noel, down_at, left):
    game = dealt(zoe, noel, game_clock="10+0")
    clock.set(down_at)
    clock.outage_until("12:20")
    heartbeat.record()
    clock.set("12:20:10")

    game = play(game, NEZ)

    assert seconds_left(game) == [left, 600]
    assert list(audit_games()) == []


def test_the_audit_replays_the_clock(clock, zoe, noel):
    game = dealt(zoe, noel, game_clock="10+0")
    clock.set("12:11")
    play(game, NEZ, "resign").moves.filter(number=1).update(time_used=timedelta(minutes=9))

    assert "is scored" in next(audit_games())


def test_no_time_runs_until_both_have_opened_the_game(clock, zoe, noel):
    game = joined(zoe, noel, turn_time=None, game_clock="3+0")
    clock.set("12:01")
    game = send(zoe, game, "pass")
    clock.set("12:01:50")
    game = opened(game, noel)
    clock.set("12:02")

    assert seconds_left(send(noel, game, "pass")) == [180, 170]


def test_resigning_out_of_turn_charges_nobody(clock, zoe, noel):
    game = dealt(zoe, noel, game_clock="3+0")
    clock.set("12:03:30")

    assert send(noel, game, "resign").match.penalties == (0, 0)


def test_a_bot_has_no_clock(clock, zoe):
    game = actions.start_bot_game(zoe, turn_time=None, game_clock="3+0")
    if game.to_move == 0:
        send(zoe, game, "pass")
    clock.set("12:30")
    play_bot_turn(game.pk)

    shown = Api(zoe).get(f"games/{game.code}/")
    assert shown["clock"] == {"left_ms": [180_000, None], "overtime_ms": 60_000, "penalty": 10}
    assert (shown["remaining_ms"], shown["penalties"]) == (240_000, [0, 0])


def test_a_table_has_one_clock(zoe):
    terms = {"turn_time": timedelta(minutes=1), "game_clock": "3+0"}

    assert refusal_of(actions.open_table, zoe, **terms).code == "two_clocks"


def test_an_unknown_word_is_taken_back_and_costs_the_turn(zoe, noel):
    before = dealt(zoe, noel, is_strict=True)

    game = play(before, GUESS)

    match = game.match
    assert (match.board, match.bag, match.racks) == (
        before.match.board,
        before.match.bag,
        before.match.racks,
    )
    assert (match.to_move, match.points) == (1, (0, 0))
    assert game.moves.get().detail == {"act": "pass", "taken_back": "ZD", "unknown_words": ["ZD"]}
    assert play(game, "lay H8=M H9=O H10=I").moves.last().detail["word"] == "MOI"
    assert list(audit_games()) == []


@pytest.mark.parametrize(
    ("command", "code"), [("lay A1=Z A2=D", "misses_centre"), ("lay H8=K H9=W", "not_on_rack")]
)
def test_a_strict_table_still_refuses_what_is_no_play(zoe, noel, command, code):
    assert refusal_of(send, zoe, dealt(zoe, noel, is_strict=True), command).code == code


def test_plays_taken_back_are_scoreless_turns_but_not_passes(zoe, noel):
    game = play(dealt(zoe, noel, is_strict=True), *[GUESS, "pass"] * 5, GUESS)
    assert not game.is_over

    assert play(game, "pass").match.ending == "scoreless"


def test_the_analysis_counts_nothing_for_a_play_taken_back(zoe, noel):
    game = play(dealt(zoe, noel, is_strict=True), GUESS, "resign")
    ask_for_analysis(zoe, game)
    analyse(game.pk)

    (turn,) = review_of(zoe, game).turns
    assert (turn.played.taken_back, turn.played.score, turn.missed) == ("ZD", 0, turn.best_score)
    assert refusal_of(try_turn, zoe, game, number=1, command=GUESS).code == "unknown_words"


def test_the_lobby_opens_such_a_table_tells_its_terms_and_remembers_them(client, zoe, noel, lea):
    client.force_login(zoe)
    terms = {"turn_time": "20+5", "is_strict": "on", "is_rated": "on"}
    client.post(reverse("chevalet:open_table"), terms)
    game = ChevaletGame.objects.get()
    told = "20 minutes chacun, plus 5\xa0s par coup, table stricte"

    assert (game.turn_time, game.game_clock, game.is_strict) == (None, "20+5", True)
    assert told in client.get(reverse("chevalet:lobby")).text
    client.post(reverse("chevalet:challenge"), {"name": "Noël"})
    client.force_login(noel)
    assert f"vous défie à Chevalet, {told}." in client.get(reverse("chevalet:lobby")).text
    assert told in client.get(game.get_absolute_url()).text
    actions.join_table(noel, game)
    assert list(games_to_watch(lea)) == [game]


def test_a_rematch_keeps_the_terms(zoe, noel):
    game = play(dealt(zoe, noel, game_clock="10+5", is_strict=True), "resign")

    rematch = actions.ask_rematch(zoe, game)

    assert (rematch.game_clock, rematch.is_strict, seconds_left(rematch)) == (
        "10+5",
        True,
        [600] * 2,
    )


@pytest.mark.parametrize("other", [{"game_clock": "10+5"}, {"is_strict": False}])
def test_a_search_meets_only_the_same_terms(zoe, noel, lea, other):
    terms = {"turn_time": None, "game_clock": "10+0", "is_strict": True}
    matchmaking.find_game(zoe, **terms)

    assert matchmaking.find_game(noel, **terms | other).table[1].is_bot
    assert [it.player for it in matchmaking.find_game(lea, **terms).table] == [zoe, lea]


@pytest.mark.parametrize("terms", [{"game_clock": "3+0"}, {"turn_seconds": 60, "is_strict": True}])
def test_a_program_is_offered_such_tables_only_if_it_asks(zoe, noel, terms):
    Api(zoe).post("chevalet/tables/", **terms)
    Api(zoe).post("chevalet/tables/", **terms, invitee="Noël")
    api = Api(noel)

    for path in ("chevalet/tables/", "chevalet/challenges/"):
        assert api.get(path)["results"] == []
        (table,) = api.get(f"{path}?all_terms=true")["results"]
        assert terms.items() <= table.items()
    game = api.post(f"chevalet/tables/{table['code']}/join/")
    assert game["open_by"]
    assert game["remaining_ms"] > 0


@pytest.mark.parametrize("path", ["chevalet/tables/", "chevalet/games/", "chevalet/search/"])
def test_a_program_must_still_say_which_clock_it_wants(zoe, path):
    api = Api(zoe)

    assert api.refusal("POST", path, is_strict=True)[0] == 400
    assert "turn_seconds" in str(api.error)
