from typing import Any
from urllib.parse import urlsplit

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier


class Denier(WebsocketDenier):
    """Refuses a socket without making it a channel, which nothing would delete."""

    channel_layer_alias = None  # type: ignore[assignment]


class SameOriginMiddleware(BaseMiddleware):
    """Refuse a socket that another site's page opens with a player's cookies.

    Channels' own validator accepts any port of an allowed host, and refuses programs,
    which send no Origin.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        if _is_from_another_site(scope):
            return await Denier.as_asgi()(scope, receive, send)
        return await super().__call__(scope, receive, send)


def _is_from_another_site(scope: Any) -> bool:
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    return b"origin" in headers and _host_of(headers[b"origin"]) != headers.get(b"host")


def _host_of(origin: str) -> str:
    try:
        return urlsplit(origin).netloc
    except ValueError:
        return ""
