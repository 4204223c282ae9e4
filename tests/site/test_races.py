"""Simultaneous actions. SQLite takes them in turn; PostgreSQL really interleaves them."""

from datetime import timedelta
from functools import partial

import pytest
from django.test import Client

from accounts.models import Entry
from championship.models import Round
from championship.schedule import keep_schedule
from games import actions
from games.chevalet import actions as chevalet
from games.models import Game
from tests.playing import PASSWORD, new_player, send, table

from .racing import together

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_move_sent_twice_is_played_once(zoe, noel):
    game = table(zoe, noel)

    codes = together(*[partial(actions.submit, zoe, game, number=1, command="pass")] * 4)

    assert (codes, game.moves.count()) == ([None, *["repeated"] * 3], 1)


def test_one_of_several_guests_gets_the_seat(zoe):
    game = chevalet.open_table(zoe, turn_time=timedelta(minutes=1))

    codes = together(*(partial(chevalet.join_table, new_player(f"N{n}"), game) for n in range(4)))

    assert codes == [None, *["table_full"] * 3]


def test_several_openers_open_one_round(clock, rounds):
    clock.set("21:00")

    together(*[keep_schedule] * 4)

    assert Round.objects.count() == 4


def test_two_players_who_ask_for_a_rematch_together_meet_at_one_table(zoe, noel):
    game = send(zoe, table(zoe, noel), "resign")

    together(*(partial(chevalet.ask_rematch, player, game) for player in (zoe, noel, zoe)))

    assert Game.objects.exclude(pk=game.pk).get().status == "playing"


def test_signing_up_twice_at_once_makes_one_account_and_no_error():
    fields = {"username": "Zoé", "password1": PASSWORD, "password2": PASSWORD}

    together(*[lambda: Client().post("/accounts/signup/", fields)] * 4)

    assert Entry.objects.get().wallet.player.username == "Zoé"
