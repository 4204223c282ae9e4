from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.audit import audit_ledger
from championship.audit import audit_championship
from config.storage import snapshot
from games.audit import audit_games

AUDITS = {"Ledger": audit_ledger, "Games": audit_games, "Championship": audit_championship}


class Command(BaseCommand):
    help = "Replay every game, and check the ledger, the rankings and the prizes."

    def handle(self, *args: Any, **options: Any) -> None:
        total = 0
        with snapshot():
            for name, audit in AUDITS.items():
                differences = list(audit())
                self.stdout.write(f"{name}: {'differs' if differences else 'in order'}")
                for difference in differences:
                    self.stdout.write(f"  {difference}")
                total += len(differences)
        if total:
            raise CommandError(f"Differences found: {total}.")
