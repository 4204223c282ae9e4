import threading
import webbrowser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from championship.schedule import keep_schedule
from config import first_owner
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
        parser.add_argument("--open", action="store_true", help="open the site in a browser")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with suppress(KeyboardInterrupt), listen(host, port) as listener, sole_server():
            if not settings.LISTED_HOSTS:
                settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else as_in_url(host))
            self.prepare()
            addresses = addresses_of(host, listener.getsockname()[1])
            settings.SITE_URL = settings.SITE_URL or addresses[0]
            setup_path = first_owner.new_setup_path() if first_owner.has_no_staff() else ""
            everywhere = dict.fromkeys([settings.SITE_URL, *addresses])
            greeting = self.greeting(*everywhere, setup_path=setup_path)

            def greet() -> None:
                self.say(greeting)
                if options["open"]:
                    # On the last address, which is this machine's own and outlives a change of
                    # network. In a thread, as some browsers do not return.
                    page = f"{addresses[-1]}{setup_path or '/'}"
                    threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()

            with background.workers(), background.beat():
                WebServer(on_ready=greet).run([listener])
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

    def greeting(self, address: str, *others: str, setup_path: str = "") -> str:
        lines = ["", f"Veillée is open at {address}/", *(f"and at {it}/" for it in others), ""]
        if not address.startswith(("http://127.", "http://localhost", "http://[::1]")):
            lines += [qr_code(f"{address}/", in_colour=self.stdout.isatty()), ""]
        elif settings.IN_CONTAINER:
            lines += [
                "That is from the container's host, if the port is published under that number.",
                "For other devices, and for links, set VEILLEE_SITE_URL to the host's address.",
                "",
            ]
        if setup_path:
            lines += [
                "This site has no owner yet. To become it, open this link, and show it to nobody:",
                f"    {address}{setup_path}",
                "",
            ]
        return "\n".join([*lines, "Press Ctrl-C to stop."])
