"""Celery's workers and beat, as threads. Heavy work goes on to child processes."""

import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from celery.beat import Service
from celery.worker import WorkController, state
from celery.worker.consumer import Consumer
from django.db import connections

from config.celery import QUEUES, app, make_app
from config.middleware.outages import log_outages_in_one_line
from games import compute

SECONDS_TO_FINISH = 5


class EagerConsumer(Consumer):
    """Try a lost broker every second. Celery's own backs off to half a minute."""

    def ensure_connected(self, conn: Any) -> Any:
        conn.ensure_connection(interval_start=1, interval_step=0, interval_max=1)
        return super().ensure_connected(conn)


@contextmanager
def workers(queues: Iterable[str] = QUEUES) -> Iterator[list[threading.Thread]]:
    """Run a worker for each queue, so that a crowd in one never delays another."""
    log_outages_in_one_line()
    # A worker believes that it was forked, and shuts this thread's connections from under it.
    connections.close_all()
    # A worker keeps its choice of queues in its app, so each needs its own.
    controllers = [
        WorkController(
            app=make_app(set_as_current=False),
            hostname=f"{queue}@{socket.gethostname()}",
            queues=[queue],
            consumer_cls=EagerConsumer,
            pool_cls="solo",
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        for queue in queues
    ]
    with compute.child_processes():
        try:
            yield [_in_thread(controller.start) for controller in controllers]
        finally:
            # Idle workers take seconds to notice a stop, so only running tasks are waited for.
            deadline = time.monotonic() + SECONDS_TO_FINISH
            while state.active_requests and time.monotonic() < deadline:
                time.sleep(0.02)


@contextmanager
def beat() -> Iterator[list[threading.Thread]]:
    service = Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    try:
        yield [_in_thread(service.start)]
    finally:
        service.stop()


def wait_for_any(threads: list[threading.Thread]) -> None:
    while all(thread.is_alive() for thread in threads):
        time.sleep(1)


def _in_thread(run: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread
