"""Simultaneous actions. SQLite takes them in turn; PostgreSQL really interleaves them."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection, transaction
from django.test import Client

from accounts import ledger
from accounts.models import Entry
from accounts.refusals import Refusal
from championship.closing import close_round
from championship.models import Attempt, Round
from championship.schedule import keep_schedule
from games import actions
from games.chevalet import actions as chevalet
from games.models import Game
from tests.playing import PASSWORD, balance, new_player, rig, send, table

from .championship import enter, results, score

pytestmark = pytest.mark.django_db(transaction=True)


def together(*calls):
    """Return each call's refusal code, or None, sorted."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            call()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return sorted(pool.map(run, calls), key=str)


def test_many_taps_cost_one_fee(zoe, rounds):
    assert together(*[partial(enter, zoe, rounds["freecell"])] * 8) == [None] * 8
    assert (Attempt.objects.count(), balance(zoe)) == (1, 195)


def test_the_last_five_tokens_buy_one_attempt(zoe, rounds):
    ledger.post(zoe.pk, -195, Entry.Reason.ENTRY_FEE, "elsewhere")

    codes = together(*(partial(enter, zoe, round_) for round_ in rounds.values()))

    assert (codes, balance(zoe)) == ([None, "not_enough_tokens"], 0)


def test_a_move_sent_twice_is_played_once(zoe, noel):
    game = table(zoe, noel)

    codes = together(*[partial(actions.submit, zoe, game, number=1, command="pass")] * 4)

    assert (codes, game.moves.count()) == ([None, *["repeated"] * 3], 1)


def test_one_of_several_guests_gets_the_seat(zoe):
    game = chevalet.open_table(zoe, turn_time=timedelta(minutes=1))

    codes = together(*(partial(chevalet.join_table, new_player(f"N{n}"), game) for n in range(4)))

    assert codes == [None, *["table_full"] * 3]


def test_simultaneous_visits_top_up_once(clock, zoe):
    ledger.post(zoe.pk, -200, Entry.Reason.ENTRY_FEE, "elsewhere")
    clock.set("21:00")

    together(*[partial(ledger.note_visit, zoe)] * 4)

    assert balance(zoe) == 100


def test_several_closers_pay_once_and_open_one_round(clock, zoe, rounds):
    score(zoe, rounds["chevalet"], 100)
    clock.set("21:00")

    together(*[keep_schedule] * 4)

    assert (balance(zoe), Round.objects.count()) == (495, 4)


def test_a_game_finished_before_21_counts_even_if_it_commits_after(clock, zoe, rounds):
    round_ = rounds["chevalet"]
    clock.set("20:59:59")
    game = rig(enter(zoe, round_), racks=("?", "A"), points=(100, 0))
    finished, closed = threading.Event(), threading.Event()

    def finish_slowly():
        with transaction.atomic():
            send(zoe, game, "resign")
            clock.outage_until("21:00:01")
            finished.set()
            # A closer that fails to wait for us ends this wait early.
            closed.wait(1)

    def close():
        finished.wait(60)
        close_round(round_)
        closed.set()

    together(finish_slowly, close)

    assert results(round_) == [("Zoé", 100, 1, 300)]


def test_two_players_who_ask_for_a_rematch_together_meet_at_one_table(zoe, noel):
    game = send(zoe, table(zoe, noel), "resign")

    together(*(partial(chevalet.ask_rematch, player, game) for player in (zoe, noel, zoe)))

    assert Game.objects.exclude(pk=game.pk).get().status == "playing"


def test_signing_up_twice_at_once_makes_one_account_and_no_error():
    fields = {"username": "Zoé", "password1": PASSWORD, "password2": PASSWORD}

    together(*[lambda: Client().post("/accounts/signup/", fields)] * 4)

    assert Entry.objects.get().wallet.player.username == "Zoé"
