from collections.abc import Callable

from django.apps import apps
from django.contrib.auth import get_permission_codename
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.utils import timezone

from config.backups.errors import BackupError
from config.backups.schema import Schema, is_up_to_date
from config.backups.writing import back_up_as


def prepare_storage(say: Callable[[str], None]) -> None:
    """Back up and migrate the database, and build the lexicon, if they are needed."""
    prepare_database(say)
    call_command("build_lexicon")


def prepare_database(say: Callable[[str], None]) -> None:
    if not is_up_to_date():
        if applied := Schema.of_the_database().migrations:
            say("Backing up before the upgrade…")
            say(f"The site as it was is kept in {_back_up(step=len(applied))}")
        say("Preparing the database…")
        call_command("migrate", interactive=False, verbosity=0)
    elif _lacks_permissions():
        # With nothing to apply, `migrate` still sends the signal that creates them and the group.
        say("Finishing the preparation of the database…")
        call_command("migrate", interactive=False, verbosity=0)


def _lacks_permissions() -> bool:
    """Say whether a `migrate` was stopped between its last migration and its end."""
    expected = set()
    for model in apps.get_models():
        meta = model._meta
        names = [get_permission_codename(action, meta) for action in meta.default_permissions]
        names += [name for name, _label in meta.permissions]
        expected |= {(meta.app_label, name) for name in names}
    return not expected <= set(
        Permission.objects.values_list("content_type__app_label", "codename")
    )


def _back_up(step: int) -> str:
    # An upgrade that fails at every start must neither fill the disk nor replace its first backup.
    try:
        return str(back_up_as(f"before-upgrade-{timezone.localdate()}-from-{step}"))
    except BackupError as error:
        raise BackupError(f"{error} Without a backup, the database was not upgraded.") from None
