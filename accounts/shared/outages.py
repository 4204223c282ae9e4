"""Tell a disk or a server that fails from a fault of the site, and say so plainly."""

import errno
import sqlite3

import psycopg
import redis
from django.db import Error
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError as BrokerError

from .refusals import Refusal

FULL, READ_ONLY, UNWRITABLE = "full", "read-only", "not writable"
SECONDS_TO_RETRY = 5

_BY_ERRNO = {errno.ENOSPC: FULL, errno.EDQUOT: FULL, errno.EROFS: READ_ONLY}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_IOERR: UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: UNWRITABLE,
}
# Classes of SQLSTATE: connection, resources, operator intervention; then an idle transaction.
_POSTGRES_AWAY = ("08", "53", "57", "25P03")


def disk_trouble(error: BaseException | None) -> str | None:
    """Return what is wrong with the disk, if that is what this error means."""
    match _from_driver(error):
        case OSError(errno=int(number)):
            return _BY_ERRNO.get(number)
        case sqlite3.Error(sqlite_errorcode=code):
            # The low byte is the primary code.
            return _BY_SQLITE_CODE.get(code & 0xFF)
        case psycopg.errors.DiskFull():
            return FULL
        case psycopg.errors.ReadOnlySqlTransaction():
            return READ_ONLY
    return None


def is_server_away(error: BaseException | None) -> bool:
    match _from_driver(error):
        case psycopg.Error(sqlstate=str(state)):
            return state.startswith(_POSTGRES_AWAY)
        case psycopg.OperationalError() | redis.ConnectionError() | redis.TimeoutError():
            return True
        case BrokerError() | sqlite3.Error(sqlite_errorcode=sqlite3.SQLITE_BUSY):
            return True
    return False


def refusal_for(error: BaseException | None) -> Refusal | None:
    if disk_trouble(error):
        return disk_refusal()
    if is_server_away(error):
        message = _("Le site est momentanément indisponible. Réessayez dans un instant.")
        return Refusal("server_away", message, retry_after=SECONDS_TO_RETRY)
    return None


def disk_refusal() -> Refusal:
    message = _(
        "Le site ne peut plus rien enregistrer : son disque est plein ou protégé en écriture. "
        "Prévenez la personne qui s’en occupe."
    )
    return Refusal("disk_unwritable", message, retry_after=SECONDS_TO_RETRY)


def _from_driver(error: BaseException | None) -> BaseException | None:
    """Django wraps the errors of a database's driver, and drops their codes."""
    return error.__cause__ if isinstance(error, Error) else error
