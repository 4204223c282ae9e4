"""The site, and the floor beside it."""

from typing import Any

from channels.routing import URLRouter
from channels.sessions import SessionMiddlewareStack

from config.asgi import application as site
from config.asgi import route

from .floor import FloorConsumer

floor = SessionMiddlewareStack(
    URLRouter([route(r"^floor/(?P<code>\w+)/$", FloorConsumer.as_asgi())])
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    chosen: Any = floor if scope.get("path", "").startswith("/floor/") else site
    await chosen(scope, receive, send)
