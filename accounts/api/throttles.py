"""Allowances that requests and sockets' messages share. The settings give their sizes."""

import hashlib
import logging
import math
from typing import Any

from django.utils.translation import ngettext
from redis import RedisError
from rest_framework.settings import api_settings
from rest_framework.throttling import SimpleRateThrottle

from accounts.refusals import Refusal

logger = logging.getLogger(__name__)


class Allowance(SimpleRateThrottle):
    def __init__(self, scope: str, spender: object) -> None:
        self.scope, self.spender = scope, spender
        super().__init__()

    def get_rate(self) -> str:
        return str(api_settings.DEFAULT_THROTTLE_RATES[self.scope or ""])

    def get_cache_key(self, request: Any, view: Any) -> str:
        # Hashed, as an address comes from a header.
        return f"throttle:{self.scope}:{hashlib.sha256(str(self.spender).encode()).hexdigest()}"

    def spend(self, request: Any = None, view: Any = None) -> None:
        try:
            if self.allow_request(request, view):
                return
        except RedisError as error:
            # Games go on without Redis, so their API does too.
            logger.warning("A request was not counted: %s", error)
            return
        seconds = max(1, math.ceil(self.wait() or 0))
        message = ngettext(
            "Trop de requêtes : réessayez dans %(seconds)d seconde.",
            "Trop de requêtes : réessayez dans %(seconds)d secondes.",
            seconds,
        )
        raise Refusal("throttled", message % {"seconds": seconds}, retry_after=seconds)
