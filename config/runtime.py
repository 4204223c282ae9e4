"""The whole site in one process: uvicorn, with Celery's workers and beat as threads."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from celery.beat import Service
from celery.worker import WorkController, state
from django.db import connections

from .celery import QUEUES, app, make_app

# A command is a few dozen bytes.
LARGEST_SOCKET_MESSAGE = 64 * 1024
SECONDS_TO_FINISH = 5


@contextmanager
def background_work() -> Iterator[None]:
    # A worker believes that it was forked, and shuts this thread's connections from under it.
    connections.close_all()
    # A worker keeps its choice of queues in its app, so each needs its own.
    workers = [
        WorkController(
            app=make_app(set_as_current=False),
            hostname=f"{queue}@{socket.gethostname()}",
            queues=[queue],
            pool_cls="solo",
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        for queue in QUEUES
    ]
    beat = Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    for start in (*(worker.start for worker in workers), beat.start):
        threading.Thread(target=start, daemon=True).start()
    try:
        yield
    finally:
        beat.stop()
        # Idle workers take seconds to notice a stop, so only running tasks are waited for.
        deadline = time.monotonic() + SECONDS_TO_FINISH
        while state.active_requests and time.monotonic() < deadline:
            time.sleep(0.02)


class WebServer(uvicorn.Server):
    def __init__(self, *, on_ready: Callable[[], None]) -> None:
        super().__init__(
            uvicorn.Config(
                "config.asgi:application",
                lifespan="on",
                log_config=None,
                access_log=False,
                # So that an opponent whose link has died is shown as gone within 20 s.
                ws_ping_interval=10,
                ws_ping_timeout=10,
                ws_max_size=LARGEST_SOCKET_MESSAGE,
                timeout_graceful_shutdown=SECONDS_TO_FINISH,
            )
        )
        self.on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self.on_ready()
