import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# This loads the apps, which the imports below need.
pages = get_asgi_application()

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from games.consumers import GameConsumer, NewsConsumer

from .lifespan import lifespan
from .origin import SameOriginMiddleware

# Django's type stubs know only views.
route: Any = re_path
socket_routes = [
    route(r"^ws/games/(?P<code>\w+)/$", GameConsumer.as_asgi()),
    route(r"^ws/news/$", NewsConsumer.as_asgi()),
    route(r"", WebsocketDenier.as_asgi()),
]

application = ProtocolTypeRouter(
    {
        "http": pages,
        "websocket": SameOriginMiddleware(AuthMiddlewareStack(URLRouter(socket_routes))),
        "lifespan": lifespan,
    }
)
