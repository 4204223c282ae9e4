"""The web server: uvicorn, on a socket that is opened first so that a busy port is told at once."""

import errno
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.core.management.base import CommandError

from . import protocols
from .garbage import Collector

# A command is a few dozen bytes.
LARGEST_SOCKET_MESSAGE = 64 * 1024
SECONDS_TO_FINISH = 5
# As many as macOS allows.
MOST_FILES = 10_240
# At the least: five seconds, as uvicorn ticks ten times a second.
TICKS_BETWEEN_COLLECTIONS = 50


class WebServer(uvicorn.Server):
    def __init__(self, *, on_ready: Callable[[], None]) -> None:
        super().__init__(
            uvicorn.Config(
                ":".join(settings.ASGI_APPLICATION.rsplit(".", 1)),
                http=protocols.Http,
                ws=protocols.WebSocket,
                lifespan="on",
                log_config=None,
                access_log=False,
                server_header=False,
                # VEILLEE_PROXY_COUNT alone says whose headers to believe.
                proxy_headers=False,
                # So that an opponent whose link has died is shown as gone within 20 s.
                ws_ping_interval=10,
                ws_ping_timeout=10,
                ws_max_size=LARGEST_SOCKET_MESSAGE,
                # Compressing would more than double a socket's memory, to save 2 KB a move.
                ws_per_message_deflate=False,
                timeout_graceful_shutdown=SECONDS_TO_FINISH,
            )
        )
        self.on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        allow_many_sockets()
        await super().startup(sockets)
        if self.started:
            # After each query a thread waits this long for a busy event loop, perhaps with a lock.
            sys.setswitchinterval(0.001)
            self.collector = Collector()
            self.on_ready()

    async def on_tick(self, counter: int) -> bool:
        self.collector.collect_young()
        if counter % TICKS_BETWEEN_COLLECTIONS == 0:
            self.collector.collect_if_due(len(self.server_state.connections))
        return await super().on_tick(counter)


def allow_many_sockets() -> None:
    """Most systems start a program with room for 1,024 open files, or fewer."""
    try:
        import resource
    except ImportError:
        # Windows has no such limit.
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_FILES if hard == resource.RLIM_INFINITY else hard
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 0 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop the program that uses it, "
                f"or choose another port, as in --port {port % 65535 + 1}."
            ) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    # Without it, a reply sent in two parts waits 40 ms for the first to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
