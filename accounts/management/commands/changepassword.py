from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.utils import translation

from accounts.login.emails import tell_of_staff_change
from accounts.models import Player


class Command(changepassword.Command):
    def handle(self, *args: Any, username: str | None, **options: Any) -> str:
        name = username or getuser()
        player = Player.objects.named(name).first()
        # Django's own sentences are in English, and its reasons to refuse would be in French.
        with translation.override("en-gb"):
            report = super().handle(*args, username=player.username if player else name, **options)
        if player:
            tell_of_staff_change(player, "password")
        return str(report)
