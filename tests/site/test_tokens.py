from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.db.models import Sum

from accounts import ledger
from accounts.models import Entry, Wallet
from accounts.shared.closing_time import next_closing
from tests.playing import balance, refusal_of

from .conftest import paris


def spend(player, amount, subject="1"):
    ledger.post(player.pk, -amount, Entry.Reason.ENTRY_FEE, subject)


def test_a_balance_is_the_sum_of_its_entries(zoe):
    spend(zoe, 5)
    ledger.post(zoe.pk, 300, Entry.Reason.PRIZE, "1")

    assert balance(zoe) == Entry.objects.aggregate(sum=Sum("amount"))["sum"] == 495
    assert [entry.balance_after for entry in Entry.objects.order_by("pk")] == [200, 195, 495]


def test_an_event_is_paid_once(zoe):
    spend(zoe, 5)
    spend(zoe, 5)

    assert balance(zoe) == 195


def test_a_balance_never_goes_below_zero(zoe):
    refusal = refusal_of(spend, zoe, 201)

    assert "il en faut 201, et il vous en reste 200" in refusal.message
    assert balance(zoe) == 200
    with pytest.raises(IntegrityError):
        Wallet.objects.update(balance=-1)


def test_the_ledger_is_append_only(zoe):
    entry = Entry.objects.get()

    for change in (entry.save, entry.delete, Entry.objects.all().delete, Entry.objects.update):
        with pytest.raises(TypeError, match="append-only"):
            change()


def test_the_first_visit_after_21_tops_up_and_later_ones_do_not(client, clock, zoe):
    client.force_login(zoe)
    spend(zoe, 200)

    clock.set("20:59:59")
    assert "0 jeton<" in client.get("/").text
    clock.set("21:00")
    assert "100 jetons" in client.get("/").text
    spend(zoe, 30, "2")
    clock.set("2027-03-11 20:59")
    assert "70 jetons" in client.get("/").text


def test_a_visit_with_enough_tokens_uses_up_the_day(clock, zoe):
    clock.set("22:00")
    ledger.top_up(zoe)
    spend(zoe, 150)

    assert ledger.top_up(zoe).balance == 50


@pytest.mark.parametrize(
    ("eve", "hours"), [("2027-03-27", 23), ("2027-10-30", 25), ("2027-06-01", 24)]
)
def test_an_evening_follows_the_change_of_the_clocks(eve, hours):
    opening = next_closing(paris(f"{eve} 20:59:59"))

    assert opening == paris(f"{eve} 21:00")
    assert next_closing(opening) - opening == timedelta(hours=hours)
