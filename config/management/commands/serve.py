import os
import shlex
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from accounts.models import Player
from championship.schedule import keep_schedule
from config.runtime import background
from config.runtime.addresses import EVERY_ADDRESS, addresses_of, as_in_url, qr_code
from config.runtime.commands import (
    RunningCommand,
    add_address_arguments,
    require_servers,
    sole_server,
)
from config.runtime.preparing import prepare_storage
from config.runtime.web import WebServer, listen
from games import heartbeat


class Command(RunningCommand):
    help = "Prepare what is missing, then run the whole site."

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with suppress(KeyboardInterrupt), listen(host, port) as listener, sole_server():
            if not settings.LISTED_HOSTS:
                settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else as_in_url(host))
            self.prepare()
            addresses = addresses_of(host, listener.getsockname()[1])
            settings.SITE_URL = settings.SITE_URL or addresses[0]
            greeting = self.greeting(*dict.fromkeys([settings.SITE_URL, *addresses]))
            with background.workers(), background.beat():
                WebServer(on_ready=lambda: self.say(greeting)).run([listener])
        self.say("Veillée has stopped.")

    def prepare(self) -> None:
        require_servers()
        prepare_storage(self.say)
        if not settings.REDIS_URL:
            # This is the only web process, so deadlines need not wait for one that was killed.
            heartbeat.forget_all_processes()
        # First give back the time lost while the site was off, then close the overdue rounds.
        heartbeat.record()
        keep_schedule()
        # That was the first sweep: beat's comes only a second after the site opens.
        heartbeat.record_sweep()

    def greeting(self, address: str, *others: str) -> str:
        lines = ["", f"Veillée is open at {address}/", *(f"and at {it}/" for it in others), ""]
        if not address.startswith(("http://127.", "http://localhost", "http://[::1]")):
            lines += [qr_code(f"{address}/", in_colour=self.stdout.isatty()), ""]
        elif settings.IN_CONTAINER:
            lines += [
                "That is from the container's host, if the port is published under that number.",
                "For other devices, and for links, set VEILLEE_SITE_URL to the host's address.",
                "",
            ]
        if not Player.objects.filter(is_staff=True).exists():
            lines += [
                f"To create the first staff account, for {address}/admin/, run in a new terminal:",
                f"    {own_command()} createsuperuser",
                "",
            ]
        return "\n".join([*lines, "Press Ctrl-C to stop."])


def own_command() -> str:
    if settings.IN_CONTAINER:
        return "docker exec --interactive --tty CONTAINER veillee"
    command = shlex.join([sys.executable, os.path.abspath(sys.argv[0])])
    if "VEILLEE_DATA_DIR" in os.environ:
        return f"VEILLEE_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} {command}"
    return command
