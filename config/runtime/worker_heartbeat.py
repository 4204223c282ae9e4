"""Heartbeats of Celery's workers and scheduler, kept in the cache for /healthz to read."""

import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from celery import beat, bootsteps
from django.core.cache import cache
from redis import RedisError

logger = logging.getLogger(__name__)

BEAT = "beat"
SECONDS_BETWEEN = 3
SECONDS_TO_LIVE = 15


def give(parts: Iterable[str]) -> None:
    # Celery logs a lost Redis already.
    with suppress(RedisError):
        cache.set_many({f"heartbeat:{part}": True for part in parts}, SECONDS_TO_LIVE)


def silent(parts: Iterable[str]) -> list[str]:
    keys = {f"heartbeat:{part}": part for part in parts}
    heard = cache.get_many(keys)
    return [part for key, part in keys.items() if key not in heard]


class WorkerHeartbeat(bootsteps.StartStopStep):
    """Record a heartbeat for each of a worker's queues, for as long as it takes tasks from them."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    repeating: Any = None

    def start(self, parent: Any) -> None:
        queues = list(parent.app.amqp.queues.consume_from)
        give(queues)
        self.repeating = parent.timer.call_repeatedly(SECONDS_BETWEEN, give, (queues,))

    def stop(self, parent: Any) -> None:
        if self.repeating:
            self.repeating.cancel()


def steady_now() -> datetime:
    """Return a date that only measures intervals: setting the machine's clock does not move it."""
    return datetime.fromtimestamp(time.monotonic(), UTC)


class Scheduler(beat.Scheduler):
    """Celery's scheduler that keeps nothing on disk, with a heartbeat and a monotonic clock."""

    next_heartbeat = 0.0

    def setup_schedule(self) -> None:
        super().setup_schedule()
        # Celery would wait for a clock that was set back to catch up.
        for entry in self.schedule.values():
            schedule: Any = entry.schedule
            schedule.nowfun, entry.last_run_at = steady_now, steady_now()

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.next_heartbeat:
            self.next_heartbeat = time.monotonic() + SECONDS_BETWEEN
            give([BEAT])
        return super().tick(*args, **kwargs)

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        # Celery would log four tracebacks for each tick that a lost Redis cannot take.
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except beat.SchedulingError as error:
            logger.warning("%s", error)
