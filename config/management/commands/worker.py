import logging
from typing import Any

from django.core.management.base import CommandError, CommandParser

from config.celery import QUEUES
from config.runtime import background
from config.runtime.commands import RunningCommand, one_of_several

logger = logging.getLogger(__name__)


class Command(RunningCommand):
    help = "Do the background work, as one of several processes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queues", nargs="*", help=f"default: all of {', '.join(QUEUES)}")

    def handle(self, *args: Any, queues: list[str], **options: Any) -> None:
        for queue in queues:
            if queue not in QUEUES:
                raise CommandError(f"{queue!r} is not a queue. They are: {', '.join(QUEUES)}.")
        # A host who shares the queues out by name may not know of this one.
        if "bots" in queues and "simulations" not in queues:
            queues = [*queues, "simulations"]
        with (
            one_of_several(idle_transaction_seconds=15),
            background.workers(queues or QUEUES) as threads,
        ):
            logger.info("Working on %s", ", ".join(queues or QUEUES))
            background.wait_for_any(threads)
        raise CommandError("A worker has ended by itself.")
