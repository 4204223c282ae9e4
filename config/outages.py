import logging
from contextlib import suppress
from typing import Any

from channels.middleware import BaseMiddleware
from django.db import InterfaceError, OperationalError
from redis import RedisError

logger = logging.getLogger(__name__)

TRY_AGAIN_LATER = 1013


class OutageMiddleware(BaseMiddleware):
    """Close a socket that needs a server which is away. Its page comes back, and sends again."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        try:
            await super().__call__(scope, receive, send)
        except (OperationalError, InterfaceError, RedisError) as error:
            logger.warning("A socket was closed: %s", str(error).partition("\n")[0])
            # The page may have left first.
            with suppress(OSError, RuntimeError):
                await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})
