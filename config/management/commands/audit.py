from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import translation

from accounts.audit import audit_ledger
from accounts.collection.audit import audit_collection
from championship.audit import audit_championship
from championship.club.audit import audit_club
from config.backups.snapshot import snapshot
from config.health.disk import readable_database
from games.audit import audit_games
from games.chevalet.duplicate.audit import audit_duplicate
from games.chevalet.progress.audit import audit_misses
from games.chevalet.ratings.audit import audit_ratings, audit_rivalries
from games.freecell.audit import audit_records

AUDITS = {
    "Ledger": audit_ledger,
    "Games": audit_games,
    "Duplicate": audit_duplicate,
    "Championship": audit_championship,
    "Club": audit_club,
    "Ratings": audit_ratings,
    "Head-to-head results": audit_rivalries,
    "Missed moves": audit_misses,
    "FreeCell records": audit_records,
    "Things and badges": audit_collection,
}


class Command(BaseCommand):
    help = "Replay every game, and check the ledger, the rankings, the prizes and the ratings."

    def handle(self, *args: Any, **options: Any) -> None:
        total = 0
        with readable_database(), snapshot(), translation.override("en-gb"):
            for name, audit in AUDITS.items():
                differences = list(audit())
                self.stdout.write(f"{name}: {'differs' if differences else 'in order'}")
                for difference in differences:
                    self.stdout.write(f"  {difference}")
                total += len(differences)
        if total:
            raise CommandError(f"Differences found: {total}.")
