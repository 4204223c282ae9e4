"""What a move asks of the database, and that the short cuts give what the ORM gives."""

from contextlib import suppress
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.db import IntegrityError, connection, transaction
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.login.sessions import signed_in_player
from benchmarks.load.floor import FloorConsumer
from games import actions
from games.freecell.actions import start_game
from games.models import Move
from games.referees import reloaded
from tests.playing import send, table


def statements(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    verbs = [query["sql"].split()[0] for query in queries]
    return [verb for verb in verbs if verb not in ("SAVEPOINT", "RELEASE")]


@pytest.mark.parametrize("kind", ["chevalet", "freecell"])
def test_a_move_reads_its_game_and_seats_then_writes_twice(zoe, noel, kind):
    if kind == "chevalet":
        game, command = table(zoe, noel, racks=("OU", "RS")), "lay H8=O H9=U"
        assert "OU" in game.word_list.lexicon
    else:
        game, command = start_game(zoe, number=1), "1a"
    lock = ["SELECT"] * connection.features.has_select_for_update

    made = statements(lambda: actions.submit(zoe, game, number=1, command=command))

    assert made == [*lock, "SELECT", "SELECT", "INSERT", "UPDATE"]


def test_a_session_is_checked_in_one_query_until_it_expires(client, zoe, noel):
    client.force_login(zoe)
    key = client.session.session_key

    assert statements(lambda: signed_in_player(key, zoe.pk)) == ["SELECT"]
    assert signed_in_player(key, zoe.pk) == zoe
    assert signed_in_player(key, noel.pk) is None
    assert signed_in_player(None, zoe.pk) is None
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert signed_in_player(key, zoe.pk) is None


def test_prepared_queries_store_and_read_what_the_orm_does(zoe, noel):
    game = send(zoe, table(zoe, noel, racks=("OU", "RS")), "lay H8=O H9=U")
    plain, move = type(game).objects.get(), game.moves.get()

    assert model_to_dict(reloaded(game)) == model_to_dict(plain)
    assert plain.deadline == timezone.now() + timedelta(minutes=3)
    assert (move.played_at, move.detail["word"]) == (timezone.now(), "OU")
    assert game.word_list.get_deferred_fields() == {"packed"}
    for ours, theirs in zip(game.table, plain.seats.all(), strict=True):
        assert model_to_dict(ours) == model_to_dict(theirs)
        assert model_to_dict(ours.player) == model_to_dict(theirs.player)


if connection.vendor == "sqlite":

    @pytest.mark.django_db(transaction=True)
    @pytest.mark.parametrize("ending", ["commit", "rollback", "close", "failed commit"])
    def test_a_transaction_gives_up_its_turn_however_it_ends(ending):
        with suppress(IntegrityError), transaction.atomic():
            turn = connection.turn
            assert turn.locked()
            if ending == "rollback":
                transaction.set_rollback(True)
            elif ending == "close":
                connection.close()
            elif ending == "failed commit":
                Move.objects.create(game_id=0, number=1, seat=0, played_at=timezone.now())

        assert not turn.locked()


def test_the_benchmarks_floor_checks_reads_inserts_and_updates_once(client, zoe, noel):
    client.force_login(zoe)
    floor = FloorConsumer()
    floor.scope = {"session": SimpleNamespace(session_key=client.session.session_key)}
    floor.game_id, floor.seat = table(zoe, noel).pk, 0

    assert statements(lambda: floor.store("pass")) == ["SELECT", "SELECT", "INSERT", "UPDATE"]
