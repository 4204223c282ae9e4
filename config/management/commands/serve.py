import errno
import fcntl
import os
import shlex
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import Player
from championship.schedule import keep_schedule
from config.runtime import WebServer, background_work
from config.storage import prepare_storage
from games import compute, heartbeat

EVERY_ADDRESS = ("0.0.0.0", "::")  # noqa: S104


class Command(BaseCommand):
    help = "Prepare what is missing, then run the whole site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), listen(host, port) as listener, sole_server():
            allow_host(host)
            self.prepare()
            address = address_of(host, listener.getsockname()[1])
            settings.SITE_URL = settings.SITE_URL or address
            greeting = self.greeting(f"{address}/")
            with compute.child_processes(), background_work():
                WebServer(on_ready=lambda: self.say(greeting)).run([listener])
        self.say("Veillée has stopped.")

    def prepare(self) -> None:
        prepare_storage(self.say)
        # First give back the time lost while the site was off, then catch up on 21:00.
        heartbeat.record()
        keep_schedule()

    def greeting(self, address: str) -> str:
        lines = ["", f"Veillée is open at {address}", ""]
        if not Player.objects.filter(is_staff=True).exists():
            lines += [
                f"To create the first staff account, for {address}admin/, run in another terminal:",
                f"    {own_command()} createsuperuser",
                "",
            ]
        return "\n".join([*lines, "Press Ctrl-C to stop."])

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 0 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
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


@contextmanager
def sole_server() -> Iterator[None]:
    """Without Redis, the players of two servers on one database would not hear each other."""
    with (settings.DATA_DIR / "serve.lock").open("w") as lock:
        try:
            fcntl.flock(
                lock, fcntl.LOCK_NB | (fcntl.LOCK_SH if settings.REDIS_URL else fcntl.LOCK_EX)
            )
        except BlockingIOError:
            raise CommandError(
                f"Veillée is already running from {settings.DATA_DIR}. "
                "Stop it, or set VEILLEE_DATA_DIR to another folder for a second site."
            ) from None
        yield


def allow_host(host: str) -> None:
    """Answer to the address that was asked for, unless the owner has listed the names."""
    if "VEILLEE_ALLOWED_HOSTS" not in os.environ:
        settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else as_in_url(host))


def address_of(host: str, port: int) -> str:
    return f"http://{'127.0.0.1' if host in EVERY_ADDRESS else as_in_url(host)}:{port}"


def as_in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def own_command() -> str:
    command = shlex.join([sys.executable, os.path.abspath(sys.argv[0])])
    if "VEILLEE_DATA_DIR" in os.environ:
        return f"VEILLEE_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} {command}"
    return command
