import logging
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation

from championship.club import members
from championship.club.lists import BadList, Order, read_names, rows_of_file
from championship.club.lists.files import MOST_BYTES

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = 'Create an account named "Prénom Nom" for each member of a list who has none.'

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="CSV, xlsx, or a name a line")
        parser.add_argument("--dry-run", action="store_true", help="say what would be done")
        parser.add_argument(
            "--order", choices=list(map(str, Order)), help="for names whose order nothing tells"
        )

    def handle(
        self, *args: Any, file: Path, dry_run: bool, order: str | None, **options: Any
    ) -> None:
        with translation.override("en-gb"):
            plan = self.read(file, Order(order) if order else None)
        for entry in plan.new:
            self.stdout.write(f"{'Would create' if dry_run else 'Creating'}: {entry.name}")
        for player in plan.existing:
            self.stdout.write(f"Already there: {player}")
        for entry, reason in plan.ambiguous:
            self.stdout.write(
                f"Ambiguous, line {entry.line} ({' | '.join(entry.cells)[:80]}): {reason}"
            )
        if plan.depends_on_order:
            self.stdout.write("Some names do not tell which part is the first name: see --order.")
        if not dry_run:
            created = sum(members.enrol(name, by=None) for name in plan.names)
            logger.info("import_members created %d accounts", created)
        if plan.ambiguous:
            raise CommandError(f"Lines left out as ambiguous: {len(plan.ambiguous)}.")

    def read(self, file: Path, order: Order | None) -> members.Plan:
        try:
            with file.open("rb") as source:
                entries = read_names(rows_of_file(source.read(MOST_BYTES + 1)), order)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except BadList as error:
            raise CommandError(str(error)) from None
        if not entries:
            raise CommandError(f"{file} holds no name.")
        return members.plan_for(entries)
