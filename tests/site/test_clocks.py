import multiprocessing
from datetime import timedelta

from config.celery import app
from games import compute, heartbeat
from games.chevalet.actions import start_bot_game
from games.models import Game
from games.referees import reloaded
from games.tasks import play_bot_turn, play_slow_bot_turn, sweep_games
from tests.playing import refusal_of, rig, send, table

from .conftest import paris


def commands(game):
    return [move.command for move in game.moves.all()]


def test_the_sweep_passes_for_a_late_player_then_ends_their_game(clock, zoe, noel):
    game = table(zoe, noel, points=(100, 0))
    clock.set("12:02:59")
    sweep_games()
    assert commands(game) == []

    clock.set("12:03:00")
    sweep_games()
    sweep_games()
    assert commands(game) == ["timeout"]

    send(noel, game, "pass")
    clock.set("12:06:05")
    sweep_games()
    game = reloaded(game)
    assert [seat.outcome for seat in game.table] == ["lost", "won"]
    assert game.ended_at == paris("12:06")


def test_a_late_move_is_refused_even_before_the_sweep(clock, zoe, noel):
    game = table(zoe, noel)
    clock.set("12:03")

    assert "Trop tard" in refusal_of(send, zoe, game, "pass").message
    assert commands(game) == ["timeout"]


def test_clocks_stand_still_while_the_site_is_down(clock, zoe, noel):
    game = table(zoe, noel)
    clock.set("12:01")

    clock.outage_until("15:00")
    sweep_games()
    heartbeat.record()
    sweep_games()

    assert (commands(game), reloaded(game).deadline) == ([], paris("15:02"))


def test_an_outage_leaves_time_to_reconnect(clock, zoe, noel):
    game = table(zoe, noel)
    clock.set("12:02:59")

    clock.outage_until("15:00")
    heartbeat.record()

    assert reloaded(game).deadline == paris("15:00:15")


def test_a_deadline_just_after_a_crash_is_not_held_against_the_player(clock, zoe, noel):
    game = table(zoe, noel)
    clock.set("12:02:59")

    clock.outage_until("12:03:01")
    sweep_games()

    assert commands(game) == []


def test_a_move_that_beats_the_first_heartbeat_after_an_outage_is_accepted(clock, zoe, noel):
    game = table(zoe, noel)
    clock.outage_until("15:00")

    send(zoe, game, "pass")
    heartbeat.record()

    assert (commands(game), reloaded(game).deadline) == (["pass"], paris("15:03"))


def test_a_deadline_missed_before_the_outage_stays_missed(clock, zoe, noel):
    game = table(zoe, noel)
    clock.set("12:03:01")

    clock.outage_until("15:00")
    heartbeat.record()
    sweep_games()

    assert game.moves.get().played_at == paris("12:03")


def test_one_broken_game_does_not_stop_the_sweep(clock, zoe, noel, caplog):
    broken, sound = table(zoe, noel), table(zoe, noel)
    Game.objects.filter(pk=broken.pk).update(state={})
    clock.set("12:04")

    sweep_games()

    assert commands(sound) == ["timeout"]
    assert broken.code in caplog.text


def game_with_the_bot_to_move(player):
    game = start_bot_game(player, turn_time=timedelta(minutes=1))
    return send(player, game, "pass") if game.to_move == 0 else game


def test_a_bot_asked_twice_moves_once_and_the_players_clock_starts_then(clock, zoe):
    game = game_with_the_bot_to_move(zoe)
    assert game.deadline is None
    clock.set("12:10")

    play_bot_turn(game.pk)
    play_bot_turn(game.pk)

    assert game.moves.filter(seat=1).count() == 1
    assert reloaded(game).deadline == paris("12:11")


def test_a_lost_bot_task_is_sent_again_once_per_lease(
    clock, zoe, django_capture_on_commit_callbacks
):
    game_with_the_bot_to_move(zoe)

    def tasks_sent_at(moment):
        clock.set(moment)
        with django_capture_on_commit_callbacks() as callbacks:
            sweep_games()
        return len(callbacks)

    assert [tasks_sent_at(at) for at in ("12:00:05", "12:00:11", "12:00:12", "12:00:22")] == [
        0,
        1,
        0,
        1,
    ]


def test_the_master_leaves_the_other_bots_their_process(zoe):
    children = []

    with compute.child_processes():
        for level in (4, 5):
            game = start_bot_game(zoe, turn_time=None, level=level)
            rig(game, racks=("A", "OU"), bag="")
            game = reloaded(game) if game.to_move else send(zoe, game, "pass")
            play_slow_bot_turn(game.pk)
            children.append(len(multiprocessing.active_children()))

    assert children == [1, 2]


def test_the_master_thinks_on_a_queue_of_its_own(zoe, monkeypatch):
    game = start_bot_game(zoe, turn_time=None, level=5)
    rig(game, racks=("A", "OU"), bag="")
    game = reloaded(game) if game.to_move else send(zoe, game, "pass")
    sent = []
    monkeypatch.setattr("games.actions.enqueue", lambda *task: sent.append(task))

    play_bot_turn(game.pk)
    assert (reloaded(game).to_move, sent) == (1, [("play_slow_bot_turn", game.pk)])
    play_slow_bot_turn(game.pk)

    assert game.moves.last().detail["word"] == "OU"
    queues = [
        app.amqp.router.route({}, it.name)["queue"].name
        for it in (play_bot_turn, play_slow_bot_turn)
    ]
    assert queues == ["bots", "simulations"]
