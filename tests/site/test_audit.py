import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from accounts import ledger
from accounts.models import Entry, Player, Wallet
from championship.models import Attempt, Round, Standing, Trophy
from championship.schedule import keep_schedule
from games.chevalet.duplicate.audit import audit_duplicate
from games.chevalet.duplicate.models import Room
from games.chevalet.engine.french import recipe
from games.chevalet.lexicons.models import WordList
from games.models import DAY, Game, Move, Seat
from tests.playing import PASSWORD

from .championship import differences, enter, play_chevalet, play_freecell


@pytest.fixture
def history(clock, zoe, noel, rounds):
    play_freecell(zoe, rounds["freecell"])
    play_freecell(noel, rounds["freecell"], 0.5)
    play_chevalet(noel, rounds["chevalet"], 4)
    enter(zoe, rounds["chevalet"])
    clock.outage_until("2027-04-02 12:00")
    keep_schedule()


def raise_a_score_everywhere():
    for model in (Seat, Attempt, Standing):
        model.objects.update(score=F("score") + 1)


def raise_a_prize_and_its_balance():
    connection.cursor().execute(
        "UPDATE accounts_entry SET amount = amount + 1 WHERE reason = 'prize'"
    )
    Wallet.objects.update(balance=F("balance") + 1)


def pay_a_prize_twice():
    ledger.post(Player.objects.first().pk, 300, Entry.Reason.PRIZE, "again")


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (raise_a_score_everywhere, "but replays to"),
        (lambda: Standing.objects.update(score=F("score") + 1), "stands at"),
        (lambda: Standing.objects.filter(rank=2).update(prize=250), "prize 250"),
        (raise_a_prize_and_its_balance, "is of 301, but 300 was due"),
        (pay_a_prize_twice, "Entry prize:again is of 300, but 0 was due"),
        (lambda: Wallet.objects.update(balance=F("balance") + 1), "has a balance of"),
        (lambda: Move.objects.filter(number=2).update(command="h1"), "Game "),
        (lambda: Move.objects.filter(number=2).delete(), "not numbered"),
        (
            lambda: Game.objects.exclude(ended_at=None).update(ended_at=F("created_at") - DAY),
            "did not end",
        ),
        (lambda: Round.objects.update(seed="other"), "round's board"),
        (lambda: Trophy.objects.filter(rank=1).delete(), "trophies"),
    ],
)
def test_audit_passes_until_something_is_tampered_with(history, capsys, tamper, finding):
    call_command("audit")

    tamper()

    with pytest.raises(CommandError, match="Differences found"):
        call_command("audit")
    assert finding in capsys.readouterr().out


@pytest.mark.django_db(transaction=True)
def test_audit_reads_outside_any_transaction_too(capsys, zoe, noel):
    call_command("audit")

    assert capsys.readouterr().out.count("in order") == 10


def test_demo_really_plays_its_rounds_across_a_months_end(client, clock):
    WordList.objects.update(recipe=recipe())
    clock.set("2027-04-01 22:00")

    call_command("demo", "--days=2")

    assert Round.objects.closed().count() == 4
    assert (Trophy.objects.count(), differences()) == (3, [])
    assert Round.objects.filter(closed_at=None, attempts__isnull=False).distinct().count() == 2
    assert (Room.objects.filter(is_ranked=True).count(), list(audit_duplicate())) == (4, [])
    players = Player.objects.all()
    assert all(player.rating.played and player.best_words.exists() for player in players)
    assert all(
        p.is_demo and "(démo)" in p.username and not p.has_usable_password() for p in players
    )
    with pytest.raises(CommandError, match="already has players"):
        call_command("demo")


@pytest.mark.full
def test_a_demo_player_can_sign_in_if_that_was_asked_for(client, rounds):
    # As if the site had built its lexicon already.
    WordList.objects.update(recipe=recipe())
    call_command("demo", "--days=1", f"--password={PASSWORD}")

    response = client.post("/accounts/login/", {"login": "Margot (démo)", "password": PASSWORD})

    assert response.url == "/"
