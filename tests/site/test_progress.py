"""Progress without opponents: figures over time, the ladder of bots, and missed moves."""

from datetime import timedelta

import pytest
from django.urls import reverse

from accounts.models import Player
from championship.schedule import keep_schedule
from games.chevalet import actions
from games.chevalet.analysis.actions import analyse, ask_for_analysis
from games.chevalet.analysis.reviews import review_of
from games.chevalet.duplicate import rooms
from games.chevalet.engine import Board
from games.chevalet.engine.duplicate import lay_sheet
from games.chevalet.engine.manners import is_doubtful
from games.chevalet.engine.squares import parse_square
from games.chevalet.models import ChevaletGame
from games.chevalet.progress import measuring, puzzles
from games.chevalet.progress.audit import audit_misses
from games.chevalet.progress.ladder import ladder_of
from games.chevalet.progress.measuring import ask_to_measure, measure_some, pending_for
from games.chevalet.progress.models import Miss, Performance
from games.chevalet.progress.trends import trends_of
from games.chevalet.ratings.models import Rivalry
from games.models import Game
from tests import duplicate
from tests.playing import refusal_of, send
from tests.reviewing import NEZ, TENDREZ, dealt, play, play_to_the_end, short_game

from .api import Api
from .championship import open_round, play_chevalet
from .conftest import paris
from .racing import together


def measured(player):
    measure_some(player.pk)
    return player.performances.get()


def has_a_doubtful_top(turn):
    tiles = {parse_square(name): letter for name, letter in turn.best[0].tiles.items()}
    return is_doubtful(Board(turn.rows), tiles)


@pytest.fixture
def miss(zoe, noel):
    short_game(zoe, noel)
    return measured(zoe).misses.get()


@pytest.fixture
def sent(monkeypatch):
    """The players for whom a task has been sent."""
    sent = []
    send_task = measuring._send_task
    monkeypatch.setattr(measuring, "_send_task", lambda pk: sent.append(pk) or send_task(pk))
    return sent


def test_a_game_is_measured_as_its_analysis_has_it(zoe, noel):
    game = play_to_the_end(dealt(zoe, noel))
    ask_for_analysis(zoe, game)
    analyse(game.pk)

    for player, summary in zip((zoe, noel), review_of(zoe, game).summaries, strict=True):
        performance = measured(player)
        figures = performance.points, performance.possible, performance.score
        assert figures == (summary.points, summary.possible, summary.score)
        assert performance.full_racks == sum(len(it.played.tiles) == 7 for it in summary.turns)
        sure = [turn for turn in summary.biggest_misses if not has_a_doubtful_top(turn)]
        biggest = [turn.missed for turn in sure[:2]]
        assert [miss.missed for miss in performance.misses.all()] == biggest
    assert (zoe.performances.get().misses.count(), noel.performances.get().full_racks > 0) == (
        2,
        True,
    )


def test_a_game_given_up_counts_for_the_percentage_alone(zoe, miss):
    (trend,) = trends_of(zoe.pk)

    assert trend.recent[1:] == (1, round(100 * 24 / 102, 1), None, None)


def test_an_attempt_waits_for_its_round_to_close_and_goes_if_struck_off(clock, zoe):
    keep_schedule()
    game = play_chevalet(zoe, open_round(), turns=2)
    measure_some(zoe.pk)
    assert (pending_for(zoe.pk).total, Performance.objects.count()) == (0, 0)

    clock.set("21:00")
    assert measured(zoe).game_id == game.pk
    Game.objects.filter(pk=game.pk).update(is_struck_off=True)
    assert (trends_of(zoe.pk), list(puzzles.misses_of(zoe.pk))) == ([], [])


def test_training_topping_and_running_games_are_left_out(zoe, noel):
    send(zoe, actions.start_bot_game(zoe, turn_time=None, is_training=True), "resign")
    duplicate.tell(zoe, duplicate.alone(zoe, is_topping=True), duplicate.ECRINS, "finish")
    play(dealt(zoe, noel), NEZ)
    duplicate.end_turn(duplicate.started(zoe, noel))

    assert ask_to_measure(zoe) == 0


def test_a_doubtful_top_counts_in_the_figures_but_makes_no_puzzle(zoe):
    game = lay_sheet("1 WESHGGN WESH H8 32", "normal")
    room = duplicate.tell(zoe, rooms.play_alone(zoe, game=game), "start", "lay H8=E H9=N", "done")

    performance = measured(zoe)

    assert (performance.room, performance.points, performance.possible) == (room, 4, 32)
    assert not performance.misses.exists()


def test_duplicate_has_its_own_figures_and_its_misses(zoe):
    room = duplicate.tell(zoe, duplicate.alone(zoe), duplicate.LIN, "done")
    duplicate.tell(zoe, room, "start", duplicate.PARUSSES, "done", "start", "done")

    performance = measured(zoe)

    figures = performance.points, performance.possible, performance.score, performance.full_racks
    assert figures == (6 + 83, 22 + 83 + 78, 6 + 83, 1)
    assert [(it.number, it.played_word) for it in performance.misses.all()] == [(1, "LIN")]
    assert [trend.is_duplicate for trend in trends_of(zoe.pk)] == [True]


def test_a_duplicate_that_is_ended_early_counts_the_turns_played(zoe):
    duplicate.tell(zoe, duplicate.alone(zoe), duplicate.LIN, "done", "start", "finish")

    performance = measured(zoe)

    assert (performance.points, performance.possible, performance.score) == (6, 22, None)


def test_a_long_history_is_measured_a_few_games_at_a_time(zoe, noel, sent, monkeypatch):
    monkeypatch.setattr(measuring, "GAMES_AT_A_TIME", 2)
    games = [short_game(zoe, noel) for _ in range(3)]

    assert (ask_to_measure(zoe), ask_to_measure(zoe), len(sent)) == (3, 3, 1)
    measure_some(zoe.pk)
    assert (pending_for(zoe.pk).game_ids, len(sent)) == ([games[0].pk], 2)
    measure_some(zoe.pk)
    assert (ask_to_measure(zoe), len(sent)) == (0, 2)


def test_a_game_that_does_not_replay_is_not_tried_for_ever(zoe, noel):
    short_game(zoe, noel).moves.filter(number=1).update(command="lay H8=K H9=W")

    assert (measured(zoe).possible, trends_of(zoe.pk)) == (0, [])


def test_nothing_is_stored_for_an_account_deleted_meanwhile(zoe, noel, sent):
    short_game(zoe, noel)
    Player.objects.filter(pk=zoe.pk).update(deleted_at=paris("12:00"), is_active=False)

    measure_some(zoe.pk)

    assert (Performance.objects.count(), sent) == (0, [])


@pytest.mark.django_db(transaction=True)
def test_two_tasks_at_once_measure_a_game_once(zoe, noel):
    short_game(zoe, noel)

    together(lambda: measure_some(zoe.pk), lambda: measure_some(zoe.pk))

    assert (Performance.objects.count(), Miss.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    ("days_apart", "period", "points"),
    [(0, "game", 30), (0.25, "day", 10), (2, "week", 12), (10, "month", 13)],
)
def test_the_chart_takes_the_longest_period_that_gives_a_curve(zoe, days_apart, period, points):
    Performance.objects.bulk_create(
        Performance(
            player=zoe,
            game=Game.objects.create(state={}),
            played_at=paris("2026-01-05 00:00") + number * timedelta(days=days_apart),
            points=10 * number,
            possible=500,
            score=300 + number,
            full_racks=number % 2,
        )
        for number in range(40)
    )

    (trend,) = trends_of(zoe.pk)

    assert (trend.period, len(trend.points)) == (period, points)
    assert trend.recent[1:] == (10, 69, 334.5, 0.5)


def test_only_the_player_sees_their_progress(client, zoe, noel, miss):
    short_game(zoe, noel)
    profile = reverse("profiles:profile", args=[zoe.username])

    client.force_login(zoe)
    page = client.get(profile).text
    assert "<b>23\xa0%</b> du top" in page
    assert "Nous relisons encore 1 partie" in page
    client.force_login(noel)
    assert "Mes progrès" not in client.get(profile).text


def test_the_ladder_points_above_the_strongest_bot_beaten(client, zoe):
    assert [rung.level for rung in ladder_of(zoe.pk) if rung.is_next] == [1]
    Rivalry.objects.create(player=zoe, bot_level=2, played=3, won=1, lost=2)
    Rivalry.objects.create(player=zoe, bot_level=4, played=1, lost=1)

    assert ladder_of(zoe.pk)[1:4] == [(2, 3, 1, False), (3, 0, 0, True), (4, 1, 0, False)]


def test_a_challenge_from_the_ladder_keeps_the_usual_clock_and_counts(client, zoe):
    client.force_login(zoe)
    client.post(
        reverse("chevalet:play_bot"), {"turn_time": "20+0", "level": 1, "is_training": "on"}
    )

    client.post(reverse("chevalet:challenge_bot"), {"level": 3})

    game = ChevaletGame.objects.latest("pk")
    assert (game.table[1].bot_level, game.game_clock, game.is_training) == (3, "20+0", False)
    assert "20 minutes chacun" in client.get(reverse("profiles:profile", args=[zoe.username])).text


def test_a_puzzle_is_solved_by_its_best_score_and_only_once(clock, miss):
    assert (miss.rack, miss.played_word, miss.best_score) == ("?DENRTZ", "NEZ", 102)
    assert not puzzles.try_puzzle(miss, command=NEZ).is_best
    assert refusal_of(puzzles.try_puzzle, miss, command="lay H8=Z H9=D").code == "unknown_words"
    assert puzzles.try_puzzle(miss, command=TENDREZ, was_told=True).is_best
    assert Miss.objects.get().solved_at is None

    puzzles.try_puzzle(miss, command=TENDREZ)
    clock.set("13:00")
    puzzles.try_puzzle(miss, command=TENDREZ)

    assert Miss.objects.get().solved_at == paris("12:00")


def test_next_goes_round_the_unsolved_puzzles(zoe, noel):
    for _ in range(4):
        short_game(zoe, noel)
    measure_some(zoe.pk)
    first, second, third, fourth = puzzles.misses_of(zoe.pk)
    puzzles.try_puzzle(second, command=TENDREZ)

    following = [puzzles.following(zoe, miss) for miss in (first, second, third, fourth)]

    assert following == [third, third, fourth, first]


def test_the_audit_checks_each_answer(miss):
    assert list(audit_misses()) == []
    Miss.objects.update(missed=90)

    assert "scores 102, not 114" in next(audit_misses())


def test_a_program_reads_progress_and_solves_a_puzzle(zoe, miss):
    api = Api(zoe)

    assert api.get("chevalet/progress/")["trends"][0]["recent"]["percentage"] == 23.5
    (listed,) = api.get("chevalet/misses/")["results"]
    assert api.post(f"chevalet/misses/{listed['id']}/tries/", command=TENDREZ)["best_score"] == 102
    assert api.list("chevalet/misses/", "solved_at") != [None]
