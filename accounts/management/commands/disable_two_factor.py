from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.login import two_factor
from accounts.login.emails import tell_of_staff_change
from accounts.models import Player
from accounts.shared.refusals import Refusal


class Command(BaseCommand):
    help = "Let a player sign in by password alone: for an owner who is locked out of the admin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        player = Player.objects.named(name).first()
        if player is None:
            raise CommandError(f"No player is named {name}.")
        try:
            two_factor.disable(player)
        except Refusal as refusal:
            raise CommandError(f"{player} does not use two-factor login.") from refusal
        tell_of_staff_change(player, "two_factor")
        self.stdout.write(f"{player} now signs in by password alone.")
