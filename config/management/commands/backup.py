import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from config.backups.nightly import back_up_if_due
from config.backups.writing import back_up, backup_folder, timestamp
from config.health.disk import readable_database

# Lower priority, so that a backup does not slow the games.
NICENESS = 10


class Command(BaseCommand):
    help = "Write the whole site to one file. The site may be running."
    # A failed check must not prevent a backup.
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        what = parser.add_mutually_exclusive_group()
        what.add_argument(
            "file",
            nargs="?",
            type=Path,
            metavar="FILE",
            help="a file or a folder; default: a dated file among the site's backups",
        )
        what.add_argument(
            "--nightly",
            action="store_true",
            help="make tonight's backup if it is missing, and delete the oldest, as beat does",
        )

    @readable_database()
    def handle(self, *args: Any, file: Path | None, nightly: bool, **options: Any) -> None:
        if nightly:
            # Windows has no such call.
            with suppress(AttributeError):
                os.nice(NICENESS)
            path = back_up_if_due()
        else:
            path = Path(os.path.realpath(file or backup_folder()))
            if os.path.isdir(path):
                path /= f"veillee-{timestamp()}.zip"
            back_up(path)
        if path:
            self.stdout.write(f"Backed up to {path} ({path.stat().st_size / 1000:,.0f} kB).")
        else:
            self.stdout.write("No nightly backup is due.")
