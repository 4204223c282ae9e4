"""How a page's link is kept alive, and what is left when it ends."""

import asyncio
import json
import threading

import pytest

from games.consumers.poller import poller
from games.consumers.table import TableConsumer
from tests.playing import send, table
from tests.waiting import wait_until

from .sockets import PATIENCE

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_ping_recovers_a_move_that_the_channel_layer_lost(open_page, monkeypatch, zoe, noel):
    game = table(zoe, noel)
    page = open_page(noel, game)
    page.view()
    page.tell(ping=True)
    assert page.next("pong") == {"remaining_ms": 180_000}

    monkeypatch.setattr("accounts.shared.broadcast._send", lambda *args: None)
    send(zoe, game, "pass")

    def ping_again():
        page.tell(ping=True)
        return json.loads(page.connection.recv(PATIENCE)).get("view")

    assert wait_until(ping_again)["number"] == 1


def test_a_page_hears_its_clock_unasked_until_it_falls_behind(open_page, monkeypatch, zoe, noel):
    monkeypatch.setattr("games.consumers.game.SECONDS_BETWEEN_PONGS", 0.1)
    game = table(zoe, noel)
    page = open_page(noel, game)
    assert [page.next("pong") for _ in range(3)] == [{"remaining_ms": 180_000}] * 3

    monkeypatch.setattr("accounts.shared.broadcast._send", lambda *args: None)
    send(zoe, game, "pass")
    wait_until(lambda: (known := poller.milestones.get(game.pk)) and known.number == 1)

    def read_all_that_is_sent():
        for _ in range(1000):
            page.connection.recv(1)

    with pytest.raises(TimeoutError):
        read_all_that_is_sent()


@pytest.mark.parametrize("error", [RuntimeError("after sending 'websocket.close'"), OSError()])
def test_a_socket_that_closes_before_its_answer_still_says_that_its_player_left(
    open_page, monkeypatch, caplog, error, zoe, noel
):
    game = table(zoe, noel)
    staying, leaving = open_page(zoe, game), open_page(noel, game)
    assert staying.next("presence") == {"seat": 1, "is_here": True}
    leaving.view()
    real_send, failed = TableConsumer.send, threading.Event()

    async def send_unless_noel(consumer, text):
        if consumer.seat == 1:
            failed.set()
            raise error
        await real_send(consumer, text)

    monkeypatch.setattr(TableConsumer, "send", send_unless_noel)
    leaving.tell(ping=True)
    assert failed.wait(PATIENCE)
    leaving.connection.close()

    wait_until(lambda: staying.next("presence") == {"seat": 1, "is_here": False})
    assert "Exception" not in caplog.text


def test_a_socket_that_ends_as_an_event_comes_leaves_nothing_in_the_layer(
    open_page, monkeypatch, zoe, noel
):
    left, is_kept = TableConsumer.disconnect, []
    ended = TableConsumer.__call__

    async def leave_as_an_event_comes(consumer, code):
        # Its own presence message comes back to it, and is never read.
        await left(consumer, code)
        await asyncio.sleep(0.5)

    async def end_and_look(consumer, *arguments):
        await ended(consumer, *arguments)
        is_kept.append(consumer.channel_name in consumer.channel_layer.channels)

    monkeypatch.setattr(TableConsumer, "disconnect", leave_as_an_event_comes)
    monkeypatch.setattr(TableConsumer, "__call__", end_and_look)
    page = open_page(zoe, table(zoe, noel))
    page.view()

    page.connection.close()

    assert wait_until(lambda: is_kept) == [False]
