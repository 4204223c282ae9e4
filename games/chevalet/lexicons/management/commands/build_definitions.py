import os
import sqlite3
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.chevalet.engine.definitions.building import read_glosses
from games.chevalet.lexicons import definitions


class Command(BaseCommand):
    help = "Build the file of definitions, unless the data folder's is up to date."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        if sys.platform != "win32":
            # Games come first.
            os.nice(10)
        try:
            is_new = definitions.build(read_glosses())
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot write to {definitions.path().parent}: {error}") from None
        if is_new:
            self.stdout.write(f"The definitions are in {definitions.path()}.")
