from collections.abc import Callable

from django.core.management import call_command
from django.utils import timezone

from config.backups.errors import BackupError
from config.backups.schema import Schema, is_up_to_date
from config.backups.writing import back_up_as


def prepare_storage(say: Callable[[str], None]) -> None:
    """Back up and migrate the database, and build the lexicon, if they are needed."""
    if not is_up_to_date():
        if applied := Schema.of_the_database().migrations:
            say("Backing up before the upgrade…")
            say(f"The site as it was is kept in {_back_up(step=len(applied))}")
        say("Preparing the database…")
        call_command("migrate", interactive=False, verbosity=0)
    call_command("build_lexicon")


def _back_up(step: int) -> str:
    # An upgrade that fails at every start must neither fill the disk nor replace its first backup.
    try:
        return str(back_up_as(f"before-upgrade-{timezone.localdate()}-from-{step}"))
    except BackupError as error:
        raise BackupError(f"{error} Without a backup, the database was not upgraded.") from None
