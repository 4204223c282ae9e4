"""The web server: uvicorn, on a socket that is opened first so that a busy port is told at once."""

import errno
import socket
from collections.abc import Callable

import uvicorn
from django.core.management.base import CommandError

# A command is a few dozen bytes.
LARGEST_SOCKET_MESSAGE = 64 * 1024
SECONDS_TO_FINISH = 5


class WebServer(uvicorn.Server):
    def __init__(self, *, on_ready: Callable[[], None]) -> None:
        super().__init__(
            uvicorn.Config(
                "config.asgi:application",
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
                timeout_graceful_shutdown=SECONDS_TO_FINISH,
            )
        )
        self.on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self.on_ready()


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
