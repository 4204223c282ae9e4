import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# This loads the apps, which the imports below need.
pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import SessionMiddlewareStack
from django.urls import re_path

from games.chevalet.duplicate.consumers import RoomConsumer
from games.consumers import GameConsumer, NewsConsumer, PageConsumer

from . import api_urls
from .middleware.body_limit import BodyLimitMiddleware
from .middleware.origin import Denier, SameOriginMiddleware
from .middleware.outages import OutageMiddleware
from .middleware.request_queues import AdmissionMiddleware
from .runtime.lifespan import lifespan
from .static_files import with_static_files

# Django's type stubs know only views.
route: Any = re_path
page_routes = [
    route(r"^ws/games/(?P<code>\w+)/$", GameConsumer.as_asgi()),
    route(r"^ws/duplicate/(?P<code>\w+)/$", RoomConsumer.as_asgi()),
    route(r"^ws/page/$", PageConsumer.as_asgi()),
    route(r"^ws/news/$", NewsConsumer.as_asgi()),
    route(r"", Denier.as_asgi()),
]
# Consumers check the session themselves. Channels would, for all of them, in a single thread.
page_sockets = SameOriginMiddleware(SessionMiddlewareStack(URLRouter(page_routes)))

application = ProtocolTypeRouter(
    {
        "http": with_static_files(BodyLimitMiddleware(AdmissionMiddleware(pages))),
        # The API's sockets take no cookie for proof, so their origin does not matter.
        "websocket": OutageMiddleware(
            URLRouter([*api_urls.socket_routes, route(r"", page_sockets)])
        ),
        "lifespan": lifespan,
    }
)
