"""ASGI's lifespan: a web process records its heartbeat each second, for as long as it runs."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from django.core.cache import cache
from django.db import Error
from django.utils import timezone
from redis import RedisError

from games import arrivals, heartbeat
from games.threads import own_threads

logger = logging.getLogger(__name__)

TURNS_TO_READ = 8
# A thread of its own: a heartbeat delayed by a crowd would look like an outage.
_in_own_thread = own_threads(ThreadPoolExecutor(1, thread_name_prefix="heartbeat"))


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    # Before the first request, so that clocks have been given back their outage.
    await _in_own_thread(_record_heartbeat)
    recording = asyncio.create_task(_keep_recording())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    recording.cancel()
    arrivals.note_read_until(None)
    with suppress(Error):
        await _in_own_thread(heartbeat.forget_this_process)
    await send({"type": "lifespan.shutdown.complete"})


async def _keep_recording() -> None:
    while True:
        # Just after each second, as a closing waits for the first heartbeat after its time.
        interval = heartbeat.INTERVAL.total_seconds()
        await asyncio.sleep(interval - time.time() % interval + 0.005)
        await _read_the_network()
        try:
            await _in_own_thread(_record_heartbeat)
        except (Error, RedisError) as error:
            logger.warning("The heartbeat was not recorded: %s", error)


async def _read_the_network() -> None:
    """Let the event loop run a few times, so that every command received so far is dated."""
    start = timezone.now()
    for _ in range(TURNS_TO_READ):
        await asyncio.sleep(0.002)
    arrivals.note_read_until(start)


def _record_heartbeat() -> None:
    # Without Redis nobody can log in or use the API, so clocks must stand still then too.
    cache.get("ping")
    heartbeat.record_process()
