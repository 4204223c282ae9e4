"""What keeps `serve` quick and small."""

import asyncio
import gc
import sys
import threading
import weakref

import pytest
from django.db import connection, connections

from accounts.models import Player
from config.runtime.garbage import Collector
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


@pytest.mark.parametrize(
    ("moment", "growth", "new_connections", "is_freed"),
    [
        *(("12:00", 1.1, 0, False), ("12:00", 1.5, 0, True), ("12:00", 1.5, 5000, False)),
        *(("20:59", 1.5, 0, False), ("21:01", 2.5, 0, True)),
    ],
)
def test_the_server_frees_old_cycles_once_memory_has_grown(
    clock, moment, growth, new_connections, is_freed
):
    class Socket:
        pass

    server = WebServer(on_ready=lambda: None)
    server.config.load()
    server.collector, socket = Collector(), Socket()
    socket.itself, left = socket, weakref.ref(socket)
    gc.collect(1)
    del socket
    gc.collect(1)
    clock.set(moment)
    server.collector.blocks = sys.getallocatedblocks() / growth
    server.server_state.connections.update(range(new_connections))

    asyncio.run(server.on_tick(TICKS_BETWEEN_COLLECTIONS))

    assert (left() is None) == is_freed
