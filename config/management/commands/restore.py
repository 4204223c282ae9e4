import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.utils import timezone

from accounts.models import Player
from config.backups.reading import checked_backup
from config.backups.restoring import restore
from config.runtime.commands import WritingCommand
from games.models import Game


class Command(WritingCommand):
    help = "Check a backup, then make the site what it holds. The site must be stopped."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        how = parser.add_mutually_exclusive_group()
        how.add_argument(
            "--overwrite",
            action="store_true",
            help="replace a site that has players, after backing it up",
        )
        how.add_argument("--check", action="store_true", help="only check the backup")

    def handle(self, *args: Any, file: Path, overwrite: bool, check: bool, **options: Any) -> None:
        with checked_backup(file) as backup:
            made_at = timezone.localtime(backup.manifest.made_at)
            rows = sum(table.rows for table in backup.manifest.tables.values())
            self.say(f"The backup of {made_at:%Y-%m-%d %H:%M} is whole: {rows:,} rows.")
            if check:
                return
            restore(backup, overwrite=overwrite, say=self.say)
        self.say(f"Restored {Player.objects.count():,} players and {Game.objects.count():,} games.")
        is_given = bool(os.environ.get("VEILLEE_SECRET_KEY"))
        if backup.secret_key is None and not is_given:
            self.say("Set VEILLEE_SECRET_KEY as it was, or players will have to log in again.")
        elif is_given and backup.secret_key not in (None, settings.SECRET_KEY.encode()):
            self.say(
                f"Set VEILLEE_SECRET_KEY to what {settings.DATA_DIR / 'secret-key'} holds, "
                "or players will have to log in again."
            )

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
