"""The machine's clock leaps far ahead, and is put right."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.utils import timezone

from accounts import ledger
from accounts.models import Entry, Wallet
from championship.misdated import Misdated, repair_calendar
from championship.models import Quest, Round, Trophy
from championship.schedule import keep_schedule
from games import heartbeat
from tests.playing import new_player

from .championship import close, differences, enter, play_freecell
from .conftest import paris

PAGE = "/admin/championship/round/calendar/"
NEXT_YEAR = "2028-03-10 12:00"


def jump(clock, moment):
    clock.outage_until(moment)
    heartbeat.record()
    keep_schedule()


def tonights():
    return Round.objects.open_at(timezone.now()).filter(kind="freecell").first()


def won(player):
    """Return the net of a player's prizes."""
    reasons = (Entry.Reason.PRIZE, Entry.Reason.QUEST_PRIZE, Entry.Reason.CORRECTION)
    return sum(entry.amount for entry in Entry.objects.filter(wallet=player.pk, reason__in=reasons))


@pytest.fixture
def leap(clock, rounds, zoe, noel):
    """Zoé won yesterday, and Noël leads today, when the clock is a year ahead for a moment."""
    play_freecell(zoe, rounds["freecell"])
    close(clock)
    clock.set("2027-03-11 12:00")
    play_freecell(noel, tonights())
    jump(clock, NEXT_YEAR)
    assert (won(zoe), won(noel)) == (1300, 900)
    enter(zoe, tonights())
    jump(clock, "2027-03-11 12:01")


def test_rounds_and_the_quest_resume_by_themselves_at_21_00(leap, clock, zoe, noel):
    assert tonights() is None

    close(clock, "2027-03-11 21:00")
    assert tonights().closes_at == paris("2027-03-12 21:00")
    assert (won(zoe), won(noel), Trophy.objects.count()) == (300, 300, 0)
    play_freecell(noel, tonights())
    assert differences() == []

    close(clock, "2027-03-31 21:00")
    keep_schedule()
    assert (won(zoe), won(noel)) == (300 + 600, 600 + 1000)
    assert differences() == []


def test_healthz_and_the_dashboard_lead_to_a_repair_that_gives_today_a_new_board(
    leap, clock, staff, zoe, noel
):
    published = {round_.seed for round_ in Round.objects.all()}
    assert PAGE in staff.get("/healthz").json()["parts"]["rounds"]
    assert PAGE in staff.get("/admin/").text
    assert "FreeCell, 10 mars 2028" in staff.post(PAGE).text
    assert not Round.objects.filter(is_void=True).exists()

    for _click in range(2):
        assert "en ordre" in staff.post(PAGE, {"is_clock_right": "on"}, follow=True).text

    assert staff.get("/healthz").json()["parts"]["rounds"] == "ok"
    assert PAGE not in staff.get("/admin/").text
    assert LogEntry.objects.count() == 5
    assert tonights().closes_at == paris("2027-03-11 21:00")
    assert tonights().seed not in published
    assert Round.objects.closed().first().closes_at == paris("2027-03-11 21:00")
    assert [(quest.month.month, quest.closed_at) for quest in Quest.objects.all()] == [(3, None)]
    assert (won(zoe), won(noel)) == (300, 0)
    assert Entry.objects.filter(reason=Entry.Reason.REFUND).count() == 2
    assert differences() == []

    play_freecell(noel, tonights())
    close(clock, "2027-03-31 21:00")
    assert (won(zoe), won(noel)) == (300 + 1000, 300 + 600)
    assert differences() == []


def test_a_late_repair_keeps_the_results_of_an_evening_that_has_passed(leap, clock, noel, lea):
    close(clock, "2027-03-12 09:00")
    running = tonights()

    repair_calendar(by=lea)

    assert (won(noel), tonights()) == (300, running)
    assert not Misdated.at(paris("2027-03-12 09:00"))
    assert differences() == []


def test_a_prize_that_was_spent_before_it_was_taken_back_is_not_paid_again(leap, clock, zoe, lea):
    spent = Wallet.objects.get(pk=zoe.pk).balance - 100
    ledger.post(zoe.pk, -spent, Entry.Reason.ADJUSTMENT, "spent")

    repair_calendar(by=lea)
    assert differences() == []
    close(clock, "2027-03-31 21:00")

    assert won(zoe) == 300 + 1000
    assert differences() == []


def test_a_clock_that_stayed_ahead_past_the_end_of_a_month_is_undone_too(clock, rounds, zoe, lea):
    jump(clock, "2027-05-31 12:00")
    play_freecell(zoe, tonights())
    close(clock, "2027-05-31 21:00")
    jump(clock, "12:05")

    repair_calendar(by=lea)
    assert (won(zoe), differences()) == (0, [])

    close(clock, "2027-05-31 12:00")
    play_freecell(zoe, tonights())
    close(clock, "2027-05-31 21:00")
    assert (won(zoe), differences()) == (1300, [])


def test_a_clock_that_is_behind_costs_no_result(clock, rounds, zoe):
    play_freecell(zoe, rounds["freecell"])
    close(clock)
    running = tonights()

    jump(clock, "2001-01-01 00:00")
    assert Misdated.at(paris("2001-01-01 00:00"))
    jump(clock, "21:05")

    assert (won(zoe), tonights(), differences()) == (300, running, [])
    assert not Misdated.at(paris("21:05"))


def test_a_clock_that_was_an_hour_fast_at_21_00_needs_no_repair(clock, rounds):
    close(clock, "21:10")
    running = tonights()

    jump(clock, "20:10")

    assert tonights() == running
    assert not Misdated.at(paris("20:10"))


def test_the_repair_needs_the_right_to_void(client, clock, rounds):
    jump(clock, NEXT_YEAR)
    jump(clock, "12:01")
    client.force_login(helper := new_player("Aide", is_staff=True))

    assert client.post(PAGE, {"is_clock_right": "on"}).status_code == 403
    helper.user_permissions.add(Permission.objects.get(codename="void_round"))
    assert client.post(PAGE, {"is_clock_right": "on"}).status_code == 302
