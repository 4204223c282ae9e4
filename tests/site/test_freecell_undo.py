"""An undo replays a few turns, however long the game."""

from importlib import import_module
from random import Random

import pytest
from django.apps import apps

from games import actions
from games.audit import audit_games
from games.freecell.actions import start_game, study_game
from games.freecell.engine import Progress, deal
from games.freecell.engine.record import TURNS_A_CHECKPOINT, GoTo, Record, Turn
from games.models import Game
from games.referees import reloaded
from tests.playing import send

migration = import_module("games.freecell.migrations.0002_undo_checkpoints")

# One card, from cell to cell.
LINE = ("7a", *("ab", "bc", "ca") * 23)


@pytest.fixture
def plays(monkeypatch):
    calls, play = [], Progress.play

    def counted(*args, **kwargs):
        calls.append(args)
        return play(*args, **kwargs)

    monkeypatch.setattr(Progress, "play", counted)
    return calls


def long_game(player, **options):
    game = start_game(player, number=617, **options)
    for command in LINE:
        game = send(player, game, command)
    return game


def test_any_mix_of_moves_undos_and_redos_ends_where_a_whole_replay_does():
    chance, record = Random(1), Record.after(deal(617), LINE)
    for _ in range(120):
        moves = [it for it in record.progress.position.legal_moves() if it.destination != "h"]
        if moves and chance.random() < 0.8:
            record = record.apply(Turn(chance.choice(moves), chance.random() < 0.5), elapsed=0)
        else:
            cursor = max(0, len(record.line) - chance.randrange(12))
            record = record.apply(GoTo(cursor), elapsed=0)
            assert record.progress == record.history(cursor)[-1]
    assert record.checkpoints == Record.after(deal(617), record.line).checkpoints != ()


def test_a_new_move_forgets_the_checkpoints_of_the_turns_that_it_replaces():
    record = Record.after(deal(617), LINE).apply(GoTo(TURNS_A_CHECKPOINT - 1), elapsed=0)
    [move, *_] = record.progress.position.legal_moves()
    played = record.apply(Turn(move, auto_play=False), elapsed=0)

    redone = played.apply(GoTo(0), elapsed=0).apply(GoTo(TURNS_A_CHECKPOINT), elapsed=0)

    assert redone.progress == played.progress != record.history(TURNS_A_CHECKPOINT)[-1]


def test_a_game_of_the_release_is_upgraded_then_undoes_cheaply_and_passes_the_audit(zoe, plays):
    game = long_game(zoe, is_training=True)
    released = {name: value for name, value in game.state.items() if name != "checkpoints"}
    Game.objects.update(state=released)
    damaged = start_game(zoe, number=617, is_training=True)
    Game.objects.filter(pk=damaged.pk).update(state={**released, "line": ["7a"] * 40})

    migration.add_checkpoints(apps, None)

    assert reloaded(game).state == game.state
    for cursor in (69, 63, 64, 3, 70):
        plays.clear()
        game = send(zoe, game, f"goto {cursor}")
        assert (game.progress.moves, len(plays)) == (cursor, cursor % TURNS_A_CHECKPOINT)
    assert [line.split()[1] for line in audit_games()] == [f"{damaged.code}:"]
    assert send(zoe, game, "quit").state.keys() == released.keys()


def test_only_a_game_that_can_be_undone_stores_checkpoints(zoe, plays):
    game = long_game(zoe)
    assert "checkpoints" not in game.state
    study = study_game(zoe, send(zoe, game, "quit"))

    plays.clear()
    send(zoe, study, "goto 65")

    assert len(plays) == 1
    assert list(audit_games()) == []


@pytest.mark.django_db(transaction=True)
def test_a_move_is_announced_without_the_whole_line_and_each_socket_gets_what_it_expects(
    open_page, zoe
):
    game = send(zoe, start_game(zoe, number=1, is_training=True), *LINE)
    whole, abridged = open_page(zoe, game), open_page(zoe, game, query="?abridged")
    whole.view(), abridged.view()

    for number, command in enumerate(("ab", "goto 2", "bd", "goto 0"), start=len(LINE) + 1):
        event = actions.submit(zoe, game, number=number, command=command)

        line = reloaded(game).state["line"]
        assert "line" not in event["views"][0]
        assert whole.view()["line"] == line
        assert abridged.view()["line_end"] == {"kept": len(line) - 1, "last": line[-1]}
