from collections.abc import Callable
from contextlib import ExitStack

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import Error, connection, transaction

from accounts.models import Player

from .errors import BackupError
from .files import written_whole
from .manifest import SECRET_KEY, member_for
from .reading import Backup
from .schema import Schema, migrate_in_this_transaction
from .stillness import site_stopped
from .writing import back_up_as, timestamp


def restore(backup: Backup, *, overwrite: bool, say: Callable[[str], None]) -> None:
    """Replace the site by the backup, or else leave it as it was."""
    with site_stopped():
        present = _present_schema()
        if _has_players():
            if not overwrite:
                raise BackupError(
                    "This site already has players. "
                    "To replace it, add --overwrite: it will be backed up first."
                )
            say(f"The site as it was is kept in {_keep_present_site()}")
        try:
            _replace(present, backup)
        except (Error, OSError) as error:
            raise _failure("The backup could not be restored", error) from None
        finally:
            ContentType.objects.clear_cache()


def _present_schema() -> Schema:
    try:
        schema = Schema.of_the_database()
    except Error as error:
        raise _use_an_empty_database(f"Cannot read the database: {error}") from None
    if schema.unknown:
        raise _use_an_empty_database("A newer release of Veillée has migrated the database.")
    return schema


def _has_players() -> bool:
    try:
        has_table = Player._meta.db_table in connection.introspection.table_names()
        return has_table and Player.objects.exists()
    except Error as error:
        raise _use_an_empty_database(f"Cannot read the database: {error}") from None


def _keep_present_site() -> str:
    try:
        return str(back_up_as(f"before-restore-{timestamp()}"))
    except BackupError as error:
        raise _use_an_empty_database(f"The site could not be backed up first. {error}") from None


def _replace(present: Schema, backup: Backup) -> None:
    with ExitStack() as stack:
        # Written now, in case it cannot be, but named only after the commit.
        if backup.secret_key:
            key_file = stack.enter_context(written_whole(settings.DATA_DIR / SECRET_KEY))
            key_file.write(backup.secret_key)
            key_file.flush()
        # Both databases can undo changes to tables, SQLite only if this comes first.
        with connection.constraint_checks_disabled(), transaction.atomic():
            present.drop()
            backup.schema.create()
            _load(backup)
            ContentType.objects.clear_cache()
            migrate_in_this_transaction()


def _load(backup: Backup) -> None:
    # Migrations may have added rows of their own.
    _execute(connection.ops.sql_flush(no_style(), [table.name for table in backup.tables]))
    for table in backup.tables:
        try:
            table.load(backup.lines(member_for(table.name)))
        except (Error, ValueError, TypeError, LookupError, ArithmeticError) as error:
            raise _failure(f"The table {table.name} could not be restored", error) from None
    connection.check_constraints()
    _execute(connection.ops.sequence_reset_sql(no_style(), [it.model for it in backup.tables]))


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _failure(what: str, cause: Exception) -> BackupError:
    return BackupError(f"{what}: {cause}\nNothing was changed.")


def _use_an_empty_database(cause: str) -> BackupError:
    if connection.vendor == "sqlite":
        way = f"move {connection.settings_dict['NAME']}* to another folder"
    else:
        way = "point DATABASE_URL at a new one"
    return BackupError(f"{cause}\nNothing was changed. To restore into an empty database, {way}.")
