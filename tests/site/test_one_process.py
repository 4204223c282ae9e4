"""What keeps `serve` quick and small."""

import asyncio
import gc
import threading
import weakref

import pytest
from django.db import connection, connections

from accounts.models import Player
from config.runtime.web import TICKS_BETWEEN_COLLECTIONS, WebServer
from tests.waiting import PATIENCE


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has row locks")
@pytest.mark.django_db(transaction=True)
def test_a_write_outside_a_transaction_waits_its_turn_and_a_read_does_not(zoe):
    read, written = threading.Event(), threading.Event()

    def read_then_write():
        Player.objects.get()
        read.set()
        Player.objects.update(language="en-gb")
        written.set()
        connections.close_all()

    thread = threading.Thread(target=read_then_write)
    connection._wait_for_turn()
    try:
        thread.start()
        assert read.wait(PATIENCE)
        assert not written.wait(0.3)
    finally:
        connection._end_turn()
    thread.join()

    assert Player.objects.get().language == "en-gb"


def test_the_server_frees_old_cycles_by_itself():
    class Socket:
        pass

    server, socket = WebServer(on_ready=lambda: None), Socket()
    server.config.load()
    socket.itself, left = socket, weakref.ref(socket)
    gc.collect()
    del socket

    gc.collect(1)
    assert left() is not None
    asyncio.run(server.on_tick(TICKS_BETWEEN_COLLECTIONS))
    assert left() is None
