from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from asgiref.sync import SyncToAsync
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections

P = ParamSpec("P")
T = TypeVar("T")

_executor = ThreadPoolExecutor(settings.SOCKET_THREADS, thread_name_prefix="sockets")


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Use the database from async code.

    Channels' default is a single thread, where one slow query would freeze every socket.
    """
    return await _call_in_thread(lambda: function(*args, **kwargs))  # type: ignore[return-value]


def _call(function: Callable[[], object]) -> object:
    try:
        return function()
    finally:
        connection = connections[DEFAULT_DB_ALIAS]
        # PostgreSQL's goes back to the pool. SQLite's is kept: opening one costs more than a move.
        if connection.vendor != "sqlite" or connection.errors_occurred:
            connection.close()


_call_in_thread = SyncToAsync(_call, thread_sensitive=False, executor=_executor)
