"""What a web process does for as long as it lives: say that the site is up."""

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
# A crowd must not pass for an outage.
_in_own_thread = own_threads(ThreadPoolExecutor(1, thread_name_prefix="heartbeat"))


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    # Before the first request, so that clocks have been given back their outage.
    await _in_own_thread(_beat)
    beating = asyncio.create_task(_keep_beating())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    beating.cancel()
    arrivals.note_read_until(None)
    with suppress(Error):
        await _in_own_thread(heartbeat.forget_this_process)
    await send({"type": "lifespan.shutdown.complete"})


async def _keep_beating() -> None:
    while True:
        # Just after each second, as a closing waits for the first heartbeat after its time.
        interval = heartbeat.INTERVAL.total_seconds()
        await asyncio.sleep(interval - time.time() % interval + 0.005)
        await _read_the_network()
        try:
            await _in_own_thread(_beat)
        except (Error, RedisError) as error:
            logger.warning("The heartbeat was not recorded: %s", error)


async def _read_the_network() -> None:
    """Each pause is a turn of the event loop, and a command takes a few to become an `Arrival`."""
    start = timezone.now()
    for _ in range(TURNS_TO_READ):
        await asyncio.sleep(0.002)
    arrivals.note_read_until(start)


def _beat() -> None:
    # Without Redis nobody can log in or use the API, so clocks must stand still then too.
    cache.get("ping")
    heartbeat.record_process()
