"""Each race is won with its guards in place, and shown to be lost on PostgreSQL without them."""

import threading
from datetime import timedelta
from functools import partial
from uuid import uuid4

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import ledger
from accounts.audit import audit_ledger
from accounts.models import Entry
from championship.closing import close_round
from championship.models import Attempt, Round
from games import actions
from tests.playing import balance, rig, send, table

from .championship import enter, results, score
from .racing import together

pytestmark = pytest.mark.django_db(transaction=True)


def amounts(reason):
    return [entry.amount for entry in Entry.objects.filter(reason=reason)]


def twenty_entries_with_one_attempt_left(clock, zoe, noel, rounds):
    round_ = rounds["freecell"]
    Round.objects.update(attempts_allowed=2)
    send(zoe, enter(zoe, round_), "quit")

    together(*[partial(enter, zoe, round_)] * 20)

    return Attempt.objects.count(), balance(zoe)


def twenty_entries_with_five_tokens_left(clock, zoe, noel, rounds):
    ledger.post(zoe.pk, -195, Entry.Reason.ADJUSTMENT, "elsewhere")
    # Each alone in its round, so that only the wallet's lock stands between them.
    alike = {"seed": "seed", "quest": rounds["freecell"].quest, "opened_at": timezone.now()}
    closings = [rounds["freecell"].closes_at + timedelta(days=day) for day in range(1, 21)]
    many = [Round.objects.create(kind="freecell", closes_at=at, **alike) for at in closings]

    # An entry reads the balance only after it has written its game.
    together(*(partial(enter, zoe, round_) for round_ in many), write='UPDATE "accounts_wallet"')

    return Attempt.objects.count(), balance(zoe)


def two_top_ups(clock, zoe, noel, rounds):
    ledger.post(zoe.pk, -200, Entry.Reason.ADJUSTMENT, "elsewhere")
    clock.set("21:00")
    has_paid = threading.Event()

    def visit_and_spend():
        with transaction.atomic():
            ledger.top_up(zoe)
            if not has_paid.is_set():
                has_paid.set()
                ledger.post(zoe.pk, -5, Entry.Reason.ADJUSTMENT, "fee")

    together(visit_and_spend, visit_and_spend)

    return amounts(Entry.Reason.TOP_UP)


def two_closers(clock, zoe, noel, rounds):
    score(zoe, rounds["chevalet"], 100)
    clock.set("21:00")

    together(*[partial(close_round, rounds["chevalet"])] * 2)

    return amounts(Entry.Reason.PRIZE)


def a_move_against_its_timeout(clock, zoe, noel, rounds):
    game = table(zoe, noel)
    clock.set("12:02:59.999")
    has_read_the_clock = threading.Event()

    def note_first_write(execute, sql, *rest):
        if sql.startswith("INSERT"):
            has_read_the_clock.set()
        return execute(sql, *rest)

    def move():
        connection.execute_wrappers.insert(0, note_first_write)
        actions.submit(zoe, game, number=1, command="pass")

    def time_out():
        has_read_the_clock.wait(60)
        clock.outage_until("12:03:00")
        actions.apply_due_timeout(game)

    together(move, time_out)

    return [move.command for move in game.moves.all()]


def a_finish_against_the_closing(clock, zoe, noel, rounds):
    round_ = rounds["chevalet"]
    clock.set("20:59:59")
    game = rig(enter(zoe, round_), racks=("?", "A"), points=(100, 0))
    finished, about_to_commit = threading.Event(), "SELECT 'about to commit'"

    def finish_slowly():
        with transaction.atomic():
            send(zoe, game, "resign")
            clock.outage_until("21:00:01")
            finished.set()
            connection.cursor().execute(about_to_commit)

    def close():
        finished.wait(60)
        close_round(round_)

    together(finish_slowly, close, write=about_to_commit)

    return results(round_)


# What each leads to with its guards; and without: a wrong result, or the constraint that stops it.
RACES = [
    (twenty_entries_with_one_attempt_left, (2, 190), "one_attempt_a_number"),
    (twenty_entries_with_five_tokens_left, (1, 0), (20, 0)),
    (two_top_ups, [100], [100, 100]),
    (two_closers, [300], [300, 300]),
    (a_move_against_its_timeout, ["pass"], "one_move_a_number"),
    (a_finish_against_the_closing, [("Zoé", 100, 1, 300)], [("Zoé", 100, None, 0)]),
]
each_race = pytest.mark.parametrize(
    ("race", "right", "wrong"), RACES, ids=[race.__name__ for race, *_ in RACES]
)


@each_race
def test_with_its_locks_a_race_is_harmless(race, right, wrong, clock, zoe, noel, rounds):
    assert race(clock, zoe, noel, rounds) == right
    assert list(audit_ledger()) == []


# SQLite has no row locks to remove.
if connection.vendor == "postgresql":

    @each_race
    def test_without_its_locks_and_keys_the_same_race_is_lost(
        race, right, wrong, clock, zoe, noel, rounds, monkeypatch
    ):
        monkeypatch.setattr(QuerySet, "select_for_update", lambda self, **options: self)
        monkeypatch.setattr("games.referees._lock", lambda **values: [])
        monkeypatch.setattr(ledger, "key_of", lambda reason, subject: f"{uuid4()}")

        try:
            outcome = race(clock, zoe, noel, rounds)
        except IntegrityError as error:
            outcome = error.__cause__.diag.constraint_name

        assert outcome == wrong
