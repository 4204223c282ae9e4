"""Servers that keep their connections open and answer nothing."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
import redis
from django.core.cache.backends.redis import RedisCache
from kombu import Connection
from kombu.exceptions import OperationalError

from config.backends import circuit_breaker, postgres, pubsub
from config.backends.channel_layers import RedisLayer
from scripts.services import postgres_server, redis_server
from scripts.tools import POSTGRES, REDIS
from tests.waiting import PATIENCE, wait_until


@pytest.fixture
def server(require, monkeypatch):
    monkeypatch.setattr(circuit_breaker, "SECONDS_FOR_REDIS", 0.5)
    with redis_server(require(REDIS)) as server:
        yield server


def send_a_task(url):
    options = {"max_retries": 0}
    with Connection(
        url, transport="config.backends.broker:RedisTransport", transport_options=options
    ) as it:
        it.Producer().publish("task", routing_key="bots")


def test_after_one_timeout_nothing_waits_for_redis_until_it_answers(server):
    cache = RedisCache(server.url, {"OPTIONS": {"pool_class": circuit_breaker.ConnectionPool}})
    layer = RedisLayer(url=server.url)
    cache.set("key", "value")
    layer.publish("table", {})
    server.freeze()

    with pytest.raises(redis.TimeoutError):
        cache.get("key")
    for call in (lambda: cache.get("key"), layer.publisher.ping, lambda: send_a_task(server.url)):
        with pytest.raises((redis.ConnectionError, OperationalError), match="Redis hangs"):
            call()

    server.thaw()
    address = layer.publisher.get_connection_kwargs()
    wait_until(lambda: not circuit_breaker.breaker_of(address["host"], address["port"]).is_tripped)
    send_a_task(server.url)
    assert (cache.get("key"), layer.publisher.llen("bots")) == ("value", 1)


def test_sockets_catch_up_after_a_hang_that_their_own_link_outlived(server, monkeypatch):
    monkeypatch.setattr(pubsub, "SECONDS_OF_QUIET", 1)

    async def scenario():
        layer = RedisLayer(url=server.url)
        await layer.group_add("table", channel := await layer.new_channel())
        # This blocks the event loop, so the link cannot notice.
        server.freeze()
        layer.publish("lobby", {"type": "lost"})
        server.thaw()

        assert await layer.receive(channel) == pubsub.RESUMED

    asyncio.run(asyncio.wait_for(scenario(), PATIENCE))


def test_a_slow_query_is_left_alone_and_one_that_a_stopped_postgresql_ignores_is_cut(
    require, monkeypatch
):
    monkeypatch.setattr(postgres, "SECONDS_BETWEEN_POLLS", 0.05)
    monkeypatch.setattr(postgres, "SECONDS_FOR_A_PROBE", 2)
    monkeypatch.setattr(postgres.WatchedConnection, "idle_transaction_seconds", 15)
    with ThreadPoolExecutor() as threads, postgres_server(require(POSTGRES)) as server:
        connection = postgres.WatchedConnection.connect(server.url, autocommit=True)
        slowly = "SELECT current_setting('idle_in_transaction_session_timeout'), pg_sleep(1)"
        assert connection.execute(slowly).fetchone()[0] == "15s"

        server.freeze()
        with pytest.raises(psycopg.OperationalError):
            threads.submit(connection.execute, "SELECT 1").result(PATIENCE)
