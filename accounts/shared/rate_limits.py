"""Rate limits by the minute, shared by pages, sockets and the API, and counted in the cache."""

import logging
import math
import time

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import ngettext
from redis import RedisError

from .refusals import Refusal

logger = logging.getLogger(__name__)


def spend(limit: str, spender: int | str) -> None:
    """Count one use by a player or an address, and refuse if this minute has had its share.

    DRF's throttles read a list and write it back, so requests that come together count as one.
    """
    minute, second = divmod(time.time(), 60)
    key = f"rate-limit:{limit}:{spender}:{minute:.0f}"
    try:
        used = 1 if cache.add(key, 1, timeout=120) else cache.incr(key)
    except (RedisError, ValueError) as error:
        # Games go on without Redis. The ValueError is for a key that it has just lost.
        logger.warning("A request was not counted: %s", error)
        return
    if used > settings.ALLOWANCES[limit]:
        raise throttled(60 - second)


def throttled(wait: float) -> Refusal:
    seconds = max(1, math.ceil(wait))
    message = ngettext(
        "Trop de demandes à la fois : réessayez dans %(seconds)d seconde.",
        "Trop de demandes à la fois : réessayez dans %(seconds)d secondes.",
        seconds,
    )
    return Refusal("throttled", message % {"seconds": seconds}, retry_after=seconds)
