from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.utils import translation


class Command(createsuperuser.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        # Django's own sentences are in English, and the labels within them would be in French.
        with translation.override("en-gb"):
            super().handle(*args, **options)
