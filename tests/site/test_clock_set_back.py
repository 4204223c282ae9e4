"""The machine's clock is set back under a running site."""

import asyncio
import os
from datetime import timedelta

import pytest
from celery import Celery
from django.core.cache import cache
from django.utils import timezone

from accounts import ledger
from accounts.models import Entry, OutgoingEmail, Player
from accounts.visits import note_visit
from config.backends.channel_layers import ThreadSafeLayer
from config.backups import nightly
from config.runtime import worker_heartbeat
from games import actions, heartbeat
from games.chevalet.analysis.models import Analysis
from games.models import Heartbeat
from games.referees import reloaded
from games.tasks import sweep_games
from tests.playing import joined, send, table
from tests.waiting import wait_until

from .championship import close, differences, enter
from .conftest import paris
from .test_clocks import commands, game_with_the_bot_to_move

NEXT_YEAR = "2028-03-10 12:01"


def jump(clock, moment):
    clock.outage_until(moment)
    heartbeat.record()


def test_beat_goes_on_sending(clock):
    sent = []

    class Recording(worker_heartbeat.Scheduler):
        producer = None

        def apply_entry(self, entry, producer=None):
            sent.append(entry.name)

    app = Celery(set_as_current=False)
    app.conf.beat_schedule = {"sweep": {"task": "sweep", "schedule": 0.01}}
    scheduler = Recording(app)
    scheduler.tick()
    clock.outage_until("11:00")
    sent.clear()

    wait_until(lambda: scheduler.tick() is not None and sent.count("sweep") >= 2)


def test_a_sweep_from_before_does_not_vouch_for_the_worker(clock):
    heartbeat.record_sweep()
    clock.outage_until("11:00")
    assert heartbeat.sweeps_are_late()

    heartbeat.record_sweep()
    assert heartbeat.last_heartbeat(Heartbeat.SWEEP) == paris("11:00")


@pytest.mark.parametrize(("jumps", "hour"), [(["11:01"], 11), ([NEXT_YEAR, "12:01"], 12)])
def test_a_turn_keeps_the_time_that_it_had_left(clock, zoe, noel, jumps, hour):
    game = table(zoe, noel)
    clock.set("12:01")

    for moment in jumps:
        jump(clock, moment)
        sweep_games()
    assert (commands(game), reloaded(game).deadline) == ([], paris(f"{hour}:03"))

    clock.set(f"{hour}:03")
    sweep_games()
    assert commands(game) == ["timeout"]


def test_a_turn_that_began_just_after_the_change_is_left_whole(clock, zoe, noel):
    game = table(zoe, noel)
    clock.outage_until("11:00")
    send(zoe, game, "pass")

    heartbeat.record()

    assert reloaded(game).deadline == paris("11:03")


def test_the_time_to_open_a_game_is_kept_even_if_it_is_longer_than_a_turn(clock, zoe, noel):
    game = joined(zoe, noel, turn_time=timedelta(minutes=1))

    jump(clock, "11:00")

    assert reloaded(game).deadline == paris("11:02")


def test_lost_tasks_are_asked_for_again_as_soon_as_they_would_have_been(clock, zoe, noel):
    with_bot = game_with_the_bot_to_move(zoe)
    by_mail = table(zoe, noel)
    type(by_mail).objects.filter(pk=by_mail.pk).update(mail_due_at=paris("12:15"))
    Analysis.objects.create(game=by_mail, asked_by=zoe, due_at=paris("12:00:10"))
    OutgoingEmail.objects.create(content=b"")

    jump(clock, "11:00")

    assert reloaded(with_bot).bot_due_at == paris("11:00:10")
    assert reloaded(by_mail).mail_due_at == paris("11:15")
    assert Analysis.objects.get().due_at == paris("11:00:10")
    assert OutgoingEmail.objects.get().next_try_at == paris("11:00")


def test_freecell_goes_on_counting_seconds(clock, rounds, zoe):
    round_ = rounds["freecell"]
    game = enter(zoe, round_)
    clock.set("12:01")
    actions.submit(zoe, game, number=1, command=round_.solution[0])

    jump(clock, "11:01")
    clock.set("11:02")
    actions.submit(zoe, game, number=2, command=round_.solution[1])

    assert reloaded(game).state["elapsed"] == 120
    assert differences() == []


def test_an_attempt_that_outlived_the_closing_does_not_count_when_21_00_comes_twice(
    clock, rounds, zoe
):
    game = enter(zoe, rounds["freecell"])
    actions.submit(zoe, game, number=1, command=rounds["freecell"].solution[0])
    close(clock, "21:00:05")

    jump(clock, "12:00:30")
    for number, command in enumerate(rounds["freecell"].solution[1:], start=2):
        actions.submit(zoe, game, number=number, command=command)

    assert reloaded(game).is_struck_off
    assert differences() == []


def test_top_ups_resume_and_no_evening_gets_two(clock, zoe):
    def balance_after_spending_all():
        ledger.post(
            zoe.pk, -ledger.top_up(zoe).balance, Entry.Reason.ADJUSTMENT, f"{timezone.now()}"
        )
        return ledger.top_up(zoe).balance

    def visit():
        note_visit(player := Player.objects.get(pk=zoe.pk))
        return player.wallet.balance

    balance_after_spending_all()
    jump(clock, NEXT_YEAR)
    assert visit() == 100

    jump(clock, "12:02")
    assert balance_after_spending_all() == 0
    clock.set("21:00")
    assert visit() == 100

    balance_after_spending_all()
    jump(clock, "20:00")
    assert visit() == 0
    clock.set("21:00")
    assert visit() == 0


def test_a_player_seen_while_the_clock_was_ahead_does_not_stay_present(clock, zoe):
    jump(clock, NEXT_YEAR)
    zoe.note_present()

    jump(clock, "12:01")
    clock.set("12:30")

    assert not Player.objects.here().exists()


def test_the_cache_forgets_its_limits_and_still_knows_who_is_alive(
    clock, django_capture_on_commit_callbacks
):
    cache.set("limit", 1, 60)
    worker_heartbeat.give(["bots"])

    with django_capture_on_commit_callbacks(execute=True):
        jump(clock, "11:00")

    assert cache.get("limit") is None
    assert worker_heartbeat.silent(["bots", "mail"]) == ["mail"]


def test_open_pages_still_hear_news_after_a_leap_of_years(clock):
    async def hear():
        layer = ThreadSafeLayer()
        await layer.group_add("everyone", "page")
        await layer.group_send("everyone", {"type": "before"})
        clock.traveller.shift(timedelta(days=1000))
        first = await asyncio.wait_for(layer.receive("page"), 10)
        await layer.group_send("everyone", {"type": "after"})
        return [first, await asyncio.wait_for(layer.receive("page"), 10)]

    assert asyncio.run(hear()) == [{"type": "before"}, {"type": "after"}]


def test_a_backup_dated_next_year_is_set_aside(clock, settings, tmp_path):
    settings.BACKUP_DIR, settings.NIGHTLY_BACKUPS = tmp_path, 2
    for day in ("2027-03-09", "2028-03-10"):
        (tmp_path / f"nightly-{day}.zip").touch()

    nightly.back_up_if_due()

    assert sorted(set(os.listdir(tmp_path)) - {".nightly.lock"}) == [
        "misdated-nightly-2028-03-10.zip",
        "nightly-2027-03-09.zip",
        "nightly-2027-03-10.zip",
    ]
