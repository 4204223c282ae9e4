import logging
from typing import Any

from django.core.management.base import CommandParser

from config.runtime.addresses import as_in_url
from config.runtime.commands import RunningCommand, add_address_arguments, one_of_several
from config.runtime.web import WebServer, listen

logger = logging.getLogger(__name__)


class Command(RunningCommand):
    help = "Serve pages and sockets, as one of several processes. Run one for each core."

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with one_of_several(), listen(host, port) as listener:
            address = f"http://{as_in_url(host)}:{listener.getsockname()[1]}/"
            WebServer(on_ready=lambda: logger.info("Listening at %s", address)).run([listener])
