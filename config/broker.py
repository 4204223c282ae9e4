"""Celery's broker under `serve`: Kombu's queues in memory, which workers wait on."""

from typing import Any

from kombu.transport import memory

SECONDS_TO_WAIT = 1


class WaitingChannel(memory.Channel):
    """The stock one is polled, so it is either slow or busy. This one suits one queue a worker."""

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        return self._queue_for(queue).get(timeout=SECONDS_TO_WAIT)


class Transport(memory.Transport):
    Channel = WaitingChannel
    # Between two waits.
    polling_interval = 0.01
