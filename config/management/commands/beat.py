import logging
from typing import Any

from django.core.management.base import CommandError

from config.runtime import background
from config.runtime.commands import RunningCommand, one_of_several

logger = logging.getLogger(__name__)


class Command(RunningCommand):
    help = "Send the workers their periodic tasks, as one of several processes. Run only one."

    def handle(self, *args: Any, **options: Any) -> None:
        with one_of_several(), background.beat() as threads:
            logger.info("Beating")
            background.wait_for_any(threads)
        raise CommandError("Beat has ended by itself.")
