"""Celery's brokers: queues in memory under `serve`, and Redis behind the circuit breaker."""

from typing import Any

from kombu.transport import memory, redis

from . import circuit_breaker

SECONDS_TO_WAIT = 1


class WaitingChannel(memory.Channel):
    """Blocks until a task comes, where Kombu's polls. Each worker must have only one queue."""

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        return self._queue_for(queue).get(timeout=SECONDS_TO_WAIT)


class Transport(memory.Transport):
    Channel = WaitingChannel
    # Between two waits.
    polling_interval = 0.01


class RedisChannel(redis.Channel):
    connection_class = circuit_breaker.Connection
    connection_class_ssl = circuit_breaker.SSLConnection
    socket_timeout = socket_connect_timeout = circuit_breaker.SECONDS_FOR_REDIS


class RedisTransport(redis.Transport):
    Channel = RedisChannel
