import logging
from typing import Any

from django.core.management.base import CommandError, CommandParser

from accounts.models import Player
from championship.demo.club import add_club
from championship.demo.company import add_company
from championship.demo.evenings import add_duplicate, fill_site
from config.runtime.commands import WritingCommand
from config.runtime.preparing import prepare_storage


class Command(WritingCommand):
    help = "On a site with no players yet, add demonstration players and a fortnight of rounds."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--password", help="let anyone with this password sign in as them")
        parser.add_argument("--days", type=int, default=14, choices=range(1, 61), metavar="1-60")

    def handle(self, *args: Any, password: str | None, days: int, **options: Any) -> None:
        prepare_storage(self.stdout.write)
        if Player.objects.filter(is_staff=False).exists():
            raise CommandError(
                "This site already has players. Set VEILLEE_DATA_DIR to a new folder for a demo."
            )
        logging.getLogger("championship").setLevel(logging.WARNING)
        players = fill_site(days, password, report=lambda day: self.stdout.write(f"Played {day}"))
        add_duplicate(players)
        add_club(players)
        add_company(players)
        self.stdout.write(f"Added {', '.join(map(str, players))}.")
        if password:
            self.stdout.write("Sign in under any of these names, with the password given.")
        else:
            self.stdout.write(
                "Nobody can sign in as them. Sign up and finish one attempt in a championship "
                "to see its rankings."
            )
