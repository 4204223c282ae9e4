"""What the commands that run the site have in common."""

import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

import psycopg
import redis
from django.conf import settings
from django.core.cache import cache
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error, connection

from config.backends.postgres import WatchedConnection
from config.backups.schema import is_up_to_date
from config.health.disk import disk_errors_in_one_line, require_writable_data_folder
from config.logs import without_secrets

from .site_lock import site_lock


class WritingCommand(BaseCommand):
    """A command that cannot do without writing to the data folder."""

    def execute(self, *args: Any, **options: Any) -> None:
        with disk_errors_in_one_line():
            super().execute(*args, **options)


class RunningCommand(WritingCommand):
    """A command that runs until Ctrl-C or SIGTERM."""

    def execute(self, *args: Any, **options: Any) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            super().execute(*args, **options)

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def add_address_arguments(parser: CommandParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")


def sole_server() -> AbstractContextManager[None]:
    """Allow one server on a data folder. Without Redis, two could not send each other events."""
    refusal = CommandError(
        f"Veillée is already running from {settings.DATA_DIR}. "
        "Stop it, or set VEILLEE_DATA_DIR to another folder for a second site."
    )
    return site_lock(shared=bool(settings.REDIS_URL), otherwise=refusal)


@contextmanager
def one_of_several(*, idle_transaction_seconds: int = 60) -> Iterator[None]:
    """Join a site of several processes, once sure that this one can do its part.

    If this one hangs in a transaction, PostgreSQL frees its locks for the others after that time.
    """
    WatchedConnection.idle_transaction_seconds = idle_transaction_seconds
    if connection.vendor != "postgresql":
        raise CommandError("DATABASE_URL is missing. Set it, or run one process with `serve`.")
    if not settings.REDIS_URL:
        raise CommandError("REDIS_URL is missing. Set it, or run one process with `serve`.")
    if settings.SENDS_MAIL and not settings.SITE_URL:
        raise CommandError("VEILLEE_SITE_URL is missing, and the links in e-mails need it.")
    require_database(is_migrated=True)
    connection.close()
    with sole_server():
        yield


def require_database(*, is_migrated: bool) -> None:
    require_servers()
    if connection.vendor == "sqlite":
        require_writable_data_folder()
    try:
        is_ready = is_up_to_date()
    except Error as error:
        raise CommandError(f"Cannot read the database: {_first_line(error)}") from None
    if is_migrated and not is_ready:
        raise CommandError("The database is not ready for this version. Run `prepare` first.")


def require_servers() -> None:
    """Stop unless the servers that the settings name answer."""
    try:
        if connection.vendor == "postgresql":
            # Past the pool, which would try for seconds and then hide the reason.
            psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        raise CommandError(f"DATABASE_URL does not work: {_first_line(error)}") from None
    try:
        # Requests then inherit this cache. Each would otherwise open its own connection to Redis.
        cache.get("ping")
    except (redis.RedisError, TypeError, ValueError) as error:
        raise CommandError(f"REDIS_URL does not work: {_first_line(error)}") from None


def _first_line(error: Exception) -> str:
    return without_secrets(str(error)).partition("\n")[0]
