from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from asgiref.sync import SyncToAsync
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections

from .priority import YieldingExecutor, urgent

P = ParamSpec("P")
T = TypeVar("T")


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Use the database from async code, for a game that is being played.

    Channels' default is a single thread, where one slow query would freeze every socket.
    """
    with urgent():
        return await _for_games(lambda: function(*args, **kwargs))  # type: ignore[return-value]


async def in_background(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Use the database for anything else, on threads that give way to moves."""
    return await _for_the_rest(lambda: function(*args, **kwargs))  # type: ignore[return-value]


def own_threads(
    executor: ThreadPoolExecutor,
) -> Callable[[Callable[[], object]], Awaitable[object]]:
    return SyncToAsync(_call, thread_sensitive=False, executor=executor)


def _call(function: Callable[[], object]) -> object:
    try:
        return function()
    finally:
        connection = connections[DEFAULT_DB_ALIAS]
        # PostgreSQL's goes back to the pool. SQLite's is kept: opening one costs more than a move.
        if connection.vendor != "sqlite" or connection.errors_occurred:
            connection.close()


_for_games = own_threads(ThreadPoolExecutor(settings.SOCKET_THREADS, thread_name_prefix="sockets"))
_for_the_rest = own_threads(YieldingExecutor(2, thread_name_prefix="background"))
