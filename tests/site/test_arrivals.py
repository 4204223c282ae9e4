"""A move is dated when it reaches the site, however long it then waits."""

import json
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.request import Request

import pytest
from django.utils import timezone

from championship.models import Round
from championship.schedule import keep_schedule
from games import actions, arrivals, heartbeat
from games.arrivals import Arrival, OutOfOrder
from games.consumers.table import TableConsumer
from games.freecell.actions import start_game
from games.models import Heartbeat
from games.referees import reloaded
from games.tasks import sweep_games
from tests.live.processes import fetch
from tests.playing import balance, new_player, refusal_of, rig, table
from tests.waiting import PATIENCE, wait_until

from .api import Api
from .championship import close, differences, enter, results
from .conftest import paris

pytestmark = pytest.mark.django_db(transaction=True)


@contextmanager
def slow_site(monkeypatch):
    """Hold every command before it is played."""
    goes_on, submit = threading.Event(), actions.submit

    def held(*args, **kwargs):
        assert goes_on.wait(PATIENCE)
        return submit(*args, **kwargs)

    monkeypatch.setattr(actions, "submit", held)
    try:
        yield
    finally:
        goes_on.set()


@pytest.fixture(params=["page", "API socket", "API"])
def send_move(request, address, open_page, open_socket):
    """Send a move and return once it has reached the site, not once it has been played."""

    def send_move(player, game, command):
        before, api = len(arrivals._unhandled), Api(player, may_compete=True)
        move = {"number": reloaded(game).move_count + 1, "command": command}
        if request.param == "API":
            headers = {**api.headers, "Content-Type": "application/json"}
            url = f"http://{address}/api/v1/games/{game.code}/moves/"
            pool.submit(fetch, Request(url, json.dumps(move).encode(), headers))
        else:
            socket = open_page(player, game) if request.param == "page" else open_socket(api, game)
            socket.tell(**move)
        wait_until(lambda: len(arrivals._unhandled) > before)

    with ThreadPoolExecutor() as pool:
        yield send_move


def attempt_with(player, round_, points):
    return rig(enter(player, round_), racks=("?", "A"), points=(points, 0))


def other_process(*, seen, handled_until):
    values = {"at": paris(seen), "handled_until": paris(handled_until)}
    Heartbeat.objects.update_or_create(part="web.other", defaults=values)


def all_handled():
    wait_until(lambda: not arrivals._unhandled)


def test_an_attempt_counts_if_it_ended_before_21_and_not_if_after(
    monkeypatch, send_move, clock, zoe, noel, rounds
):
    round_ = rounds["chevalet"]
    clock.set("20:59:51")
    in_time, late = attempt_with(zoe, round_, 100), attempt_with(noel, round_, 200)

    with slow_site(monkeypatch):
        send_move(zoe, in_time, "resign")
        clock.set("21:00:00")
        send_move(noel, late, "resign")
        close(clock, "21:00:13")
        assert Round.objects.get(pk=round_.pk).closed_at is None
    all_handled()
    keep_schedule()

    assert results(round_) == [("Zoé", 100, 1, 300)]
    assert [reloaded(game).ended_at for game in (in_time, late)] == [
        paris("20:59:51"),
        paris("21:00:00"),
    ]
    assert (balance(zoe), balance(noel)) == (495, 195)


def test_a_slow_site_costs_no_turn_and_takes_no_time_from_the_next(
    monkeypatch, send_move, clock, zoe, noel
):
    game = table(zoe, noel)
    clock.set("12:02:59")

    with slow_site(monkeypatch):
        send_move(zoe, game, "pass")
        clock.set("12:03:20")
        sweep_games()
    all_handled()

    assert [(it.command, it.played_at) for it in game.moves.all()] == [("pass", paris("12:02:59"))]
    assert reloaded(game).deadline == paris("12:06:20")


def test_a_message_is_dated_while_its_socket_is_busy_with_another(
    monkeypatch, open_page, clock, zoe
):
    game = start_game(zoe, number=1)
    page = open_page(zoe, game)

    with slow_site(monkeypatch):
        for number, command in enumerate(("1a", "1b"), start=1):
            clock.set(f"12:00:0{number}")
            page.send(number, command)
            wait_until(lambda: len(arrivals._unhandled) == number)  # noqa: B023
        clock.set("12:00:30")
    all_handled()

    assert [move.played_at for move in game.moves.all()] == [paris("12:00:01"), paris("12:00:02")]


def test_deadlines_wait_for_another_process_that_is_behind(clock, zoe, noel, rounds):
    clock.set("20:57")
    game = table(zoe, noel)

    def have_passed(*, handled_until):
        other_process(seen="21:00:20", handled_until=handled_until)
        close(clock, "21:00:20")
        sweep_games()
        return [Round.objects.closed().exists(), game.moves.exists()]

    assert have_passed(handled_until="20:59:59") == [False, False]
    assert have_passed(handled_until="21:00:00") == [True, True]


@pytest.mark.parametrize(
    ("seen", "now"), [("21:00:01", "21:00:16"), ("21:02:00", "21:02:00")], ids=["dead", "stuck"]
)
def test_the_wait_has_an_end(clock, rounds, seen, now):
    other_process(seen=seen, handled_until="20:59:59")

    close(clock, now)

    assert Round.objects.closed().count() == 2


def test_a_move_held_beyond_the_closing_is_dated_too_late(clock, zoe, rounds):
    clock.set("20:59:59")
    game = enter(zoe, rounds["freecell"])
    commands = [*rounds["freecell"].solution[:40], "quit"]

    with Arrival() as arrival:
        close(clock, "21:02")
        for number, command in enumerate(commands, start=1):
            actions.submit(zoe, game, number=number, command=command, arrived_at=arrival.at)

    assert reloaded(game).table[0].score > 0
    assert (reloaded(game).ended_at, differences()) == (paris("21:00"), [])


def test_a_copy_sent_late_does_not_overtake_the_move_that_came_in_time(clock, zoe, noel):
    game = table(zoe, noel)
    clock.set("12:03:05")
    copy = {"number": 1, "command": "pass", "arrived_at": timezone.now()}
    other_process(seen="12:03:05", handled_until="12:02:58")

    with pytest.raises(OutOfOrder):
        actions.submit(zoe, game, **copy)

    other_process(seen="12:03:05", handled_until="12:03:05")
    assert refusal_of(actions.submit, zoe, game, **copy).code == "too_late"


def test_the_heartbeat_says_how_far_its_process_has_got(clock):
    def mark():
        heartbeat.record_process()
        return Heartbeat.objects.get(part=heartbeat.THIS_PROCESS).handled_until

    with Arrival():
        clock.set("12:00:02")
        assert mark() == paris("12:00:00")
    assert mark() == paris("12:00:02")


def test_what_follows_a_refused_command_is_dropped(open_page, zoe):
    game = start_game(zoe, number=1)
    page = open_page(zoe, game)
    # From another tab.
    actions.submit(zoe, game, number=1, command="1a")

    page.tell(number=1, commands=["2a"])
    page.tell(number=2, commands=["2b"], follows=True)
    page.tell(number=2, commands=["3b"])
    page.tell(number=3, commands=["4c"], follows=True)

    assert page.next("refusal")["code"] == "stale"
    page.catch_up()
    assert [move.command for move in game.moves.all()] == ["1a", "3b", "4c"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says when data came")
@pytest.mark.parametrize("by", ["socket", "API"])
def test_a_move_that_a_stalled_process_reads_late_is_dated_as_it_came(
    monkeypatch, address, open_page, by
):
    game = start_game(player := new_player("Zoé"), number=1)
    page, stalled = open_page(player, game), open_page(player, game)
    page.view(), stalled.view()
    headers = {**Api(player).headers, "Content-Type": "application/json"}
    is_stalled, goes_on, move = threading.Event(), threading.Event(), {"number": 1, "command": "1a"}

    async def stall(consumer):
        is_stalled.set()
        assert goes_on.wait(PATIENCE)

    monkeypatch.setattr(TableConsumer, "answer_ping", stall)
    stalled.tell(ping=True)
    assert is_stalled.wait(PATIENCE)
    with closing(HTTPConnection(address)) as api:
        before = timezone.now()
        if by == "API":
            api.request("POST", f"/api/v1/games/{game.code}/moves/", json.dumps(move), headers)
        else:
            page.tell(**move)
        time.sleep(0.2)
        read_at = timezone.now()
        goes_on.set()

        assert before <= wait_until(game.moves.first).played_at < read_at


def test_a_deadline_waits_for_what_the_process_has_yet_to_read(clock, monkeypatch):
    clock.set("21:00:01")

    monkeypatch.setattr(arrivals, "_read_until", paris("20:59:59"))
    assert not heartbeat.has_handled(paris("21:00"))
    arrivals.note_read_until(paris("21:00"))
    assert heartbeat.has_handled(paris("21:00"))
