"""What a web process does for as long as it lives: say that the site is up."""

import asyncio
import logging
from typing import Any

from django.core.cache import cache
from django.db import Error
from redis import RedisError

from games import heartbeat
from games.threads import in_thread

logger = logging.getLogger(__name__)


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    # Before the first request, so that clocks have been given back their outage.
    await in_thread(_beat)
    beating = asyncio.create_task(_keep_beating())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    beating.cancel()
    await send({"type": "lifespan.shutdown.complete"})


async def _keep_beating() -> None:
    while True:
        await asyncio.sleep(heartbeat.INTERVAL.total_seconds())
        try:
            await in_thread(_beat)
        except (Error, RedisError) as error:
            logger.warning("The heartbeat was not recorded: %s", error)


def _beat() -> None:
    # Without Redis nobody can log in or use the API, so clocks must stand still then too.
    cache.get("ping")
    heartbeat.record()
